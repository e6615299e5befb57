#pragma once

#include "map/map.h"

// Keeps in a map that has no walls, or no floor, the advice on how to mark some.
void tiled_advise(Map *map);
