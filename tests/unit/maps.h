// What the tests of maps share.
#pragma once

#include "unit.h"

#include "map/formats/reader.h"

enum { SIDE = 14 };

static inline Map *read_named(const char *path, const char *text, Fault *fault) {
    Text bytes = {0};
    text_add(&bytes, text);
    Map *map = map_read(path, &bytes, &(MapOptions){0}, fault);
    text_free(&bytes);
    return map;
}

// In cells.
static inline double clearance_along(const Map *map, Vec2 from, Vec2 to) {
    double least = INFINITY;
    int samples = 1 + (int)(vec_distance(from, to) / 0.02);
    for (int i = 0; i <= samples; i++)
        least = lesser(least, distance_to_blocked(map, vec_lerp(from, to, (double)i / samples)));
    return least;
}
