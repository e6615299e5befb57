// The grid maps and scenario files of the Moving AI path-finding benchmarks.
#pragma once

#include "map/map.h"

typedef struct {
    Vec2 start, goal;
} Journey;

typedef LIST(Journey) Journeys;

Map *moving_ai_read_map(const char *path, const char *bytes, size_t length, Fault *fault);
// Adds each row of a .scen file, which must be for a map of this size.
bool moving_ai_read_journeys(const char *path, const Text *bytes, const Map *map, Journeys *journeys,
                             Fault *fault);
