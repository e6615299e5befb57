// Pushes overlapping discs apart, the lighter one further, and never into a wall.
#pragma once

#include "sim/world/world.h"

// Sorts the discs into the grid, whose `places` then say where they end up, and tells each what it is
// pressing on.
// Returns whether some still overlapped in the last round.
bool collision_resolve(World *world, const GridEntries *discs);
