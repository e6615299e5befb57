// Walls that change during a fight. The world keeps only a list of the changes, which a keyframe can copy.
// The map that they make is working memory.
#pragma once

#include "sim/world/world.h"

// Whoever is left without room moves to the nearest floor.
void doors_set(World *world, const char *zone, bool solid);
// The same for one of a text map's own cells.
void doors_set_cell(World *world, int column, int row, bool solid);
// Makes `world->map` what its base map and doors say, after a rewind or a change of map.
void doors_restore(World *world);
// Has walkers plan anew. It waits for the tick, so that one door can close before another opens.
void doors_reroute(World *world);
