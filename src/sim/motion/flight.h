// Jumping: height over time. In the air a disc passes over the void and low attacks, but not walls or others.
#pragma once

#include "sim/world/status.h"

void flight_jump(World *world, int slot, double speed);
// One tick of an airborne agent's arc. Coming down with its centre over the void kills it.
void flight_advance(World *world, int slot);
