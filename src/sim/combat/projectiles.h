// Shots in flight. One flies straight down its attack's box, and ends at the first body or wall that it
// meets.
#pragma once

#include "sim/world/world.h"

// From the agent's running attack. Getting away from it counts as a dodge for `threatened`.
void projectile_launch(World *world, int slot, AgentRef threatened);
// Moves them all a tick, and gathers their blows.
void projectiles_advance(World *world);
