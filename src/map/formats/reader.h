// Makes a map of a file in any of the formats.
#pragma once

#include "map/map.h"

// All zeros serves for a map that names no other file.
typedef struct {
    const StringList *walls; // further layers of a Tiled map that are walls
    // The bytes of a tileset or a template, which must outlast the reading; or NULL, and why.
    const Text *(*fetch)(void *context, const char *path, const char **cause);
    void *context;
} MapOptions;

// `path` names the file in faults, and is where the files that it names are sought from.
Map *map_read(const char *path, const Text *bytes, const MapOptions *options, Fault *fault);
// If the map has no walls, says so and how to mark them. Otherwise NULL.
const char *map_wall_advice(const Map *map);
