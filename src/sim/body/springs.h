// Heads on two torsional springs, yaw and pitch, in degrees. Only those that are moving cost anything.
#pragma once

#include "sim/world/world.h"

// The exact solution over one tick, so no stiffness makes it unstable. Both are per unit of inertia.
SpringStep spring_step(double stiffness, double damping);

// Adds degrees a second: yaw to the right, pitch up. A body without a neck takes no notice.
void springs_jolt(World *world, int slot, double yaw_rate, double pitch_rate);
void springs_advance(World *world);
