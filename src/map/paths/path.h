// Shortest ways for a disc: over the corners of the map's grid, then pulled straight.
#pragma once

#include "map/map.h"

typedef LIST(Vec2) Path;

// Working memory, kept between searches. It never changes a result. All zeros is ready for use.
typedef struct {
    IntList near_start; // corners
} PathFinder;

// Fills `path` with the points to walk through, both ends included. An end that has no room for the disc is
// moved to the nearest floor. Returns false if there is no way.
bool path_find(PathFinder *finder, const Map *map, Vec2 from, Vec2 to, double radius, Path *path);
// The same, but of at most `most` points. In a path that is that long, the last leg may stand for several.
bool path_find_start(PathFinder *finder, const Map *map, Vec2 from, Vec2 to, double radius, int most,
                     Path *path);
// For a search of another's that has more than walls to go round: the lattice's node by which a disc at
// `point` enters it, and then the corners at which a shortest way from there may turn next.
void path_turns_near(PathFinder *finder, const Map *map, Vec2 point, double radius, Path *turns);
// The length of a shortest way between the cells under two points, by eight neighbours with no corner cut.
// INFINITY if there is none.
double path_grid_length(PathFinder *finder, const Map *map, Vec2 from, Vec2 to);
void path_finder_free(PathFinder *finder);
