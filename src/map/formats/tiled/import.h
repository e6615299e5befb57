// Maps from the Tiled editor, in XML or JSON.
#pragma once

#include "map/formats/options.h"
#include "map/map.h"

Map *tiled_map_read(const char *path, const Text *bytes, const MapOptions *options, Fault *fault);
