// What `spar map` says of a map.
#pragma once

#include "base/data.h"
#include "map/formats/reader.h"

// The details have a sketch of the walls.
void map_report(Data *data, const Map *map, const char *path);
