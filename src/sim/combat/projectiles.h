// Shots in flight. One flies straight down its attack's box, and ends at the first body or wall that it
// meets.
#pragma once

#include "sim/world/attack.h"

// Getting away from it counts as a dodge for `threatened`.
void projectile_launch(World *world, const Attack *attack, AgentRef threatened);
// Moves them all a tick, and gathers their blows.
void projectiles_advance(World *world);
