// Makes a map of a file in any of the formats. Each has a reader beside this one, which `map_read` picks.
#pragma once

#include "map/formats/options.h"
#include "map/map.h"

// `path` names the file in faults, and is where the files that it names are sought from.
Map *map_read(const char *path, const Text *bytes, const MapOptions *options, Fault *fault);
bool map_is_lua_export(const Text *bytes);
// If the map has no walls, or an editor's map has no floor, says so and what to do. Otherwise NULL.
const char *map_wall_advice(const Map *map);
