// Which of a Tiled map's tiles and objects are walls, and the cells that they make.
#pragma once

#include "map/formats/tiled/tiled.h"

// Gives the map its size, its cells and its layers' counts. `content` is the box round its markers and areas.
void tiled_build_walls(Tiled *tiled, const Element *root, Box content);
