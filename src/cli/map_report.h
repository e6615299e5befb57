// What `spar map` says of a map.
#pragma once

#include "map/formats/reader.h"

// For people, with a sketch of the walls.
void map_report_text(const Map *map, const char *path, Text *out);
// One object, on one line.
void map_report_json(const Map *map, Text *out);
