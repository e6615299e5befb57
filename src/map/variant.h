// A copy of a map in which zones can be made wall or floor. What it is like depends only on the changes and
// their order, and each change costs in proportion to its zone.
#pragma once

#include "map/map.h"

// Makes `variant`, which map_create made, the same as `base`. That must outlast any use of it.
void variant_reset(Map *variant, const Map *base);
// Returns whether any cell has changed.
bool variant_set_solid(Map *variant, const char *zone, bool solid);
// The same for one of a text map's own cells.
bool variant_set_cell(Map *variant, int column, int row, bool solid);
