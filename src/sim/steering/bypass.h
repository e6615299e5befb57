// A way round hazards, for a walker whom merely veering off has led into a dead end.
#pragma once

#include "sim/world/world.h"

// Looks for one, unless it has just done so.
void bypass_seek(World *world, int slot, Vec2 goal);
// Returns whether it is on one, and if so gives the point to head for.
bool bypass_follow(World *world, int slot, Vec2 goal, Vec2 *via);
// Forgets those that nobody follows any more.
void bypasses_expire(World *world);
