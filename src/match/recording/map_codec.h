// A map in a recording: as much of it as the view shows, so that no later reader of map files is needed.
#pragma once

#include "base/wire.h"
#include "map/map.h"

void codec_put_map(Text *out, const Map *map);
// NULL if it is malformed.
Map *codec_read_map(Wire *wire);
