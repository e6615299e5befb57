// Maps that a designer types: `#` wall, `.` floor, `~` void, and a letter for a marker on the floor.
#pragma once

#include "map/map.h"

Map *text_map_read(const char *path, const char *bytes, size_t length, Fault *fault);

// A game's grid may end with a line of these words and the side of its cells, in metres.
#define TEXT_MAP_CELL_SIZE "cell_size "
