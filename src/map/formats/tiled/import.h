// Maps from the Tiled editor, in XML or JSON.
#pragma once

#include "map/formats/reader.h"

Map *tiled_map_read(const char *path, const Text *bytes, const MapOptions *options, Fault *fault);
