// A map in a recording: as much of it as the view shows, so that no later reader of map files is needed.
#pragma once

#include "map/map.h"
#include "base/wire.h"

void codec_put_map(Text *out, const Map *map);
// NULL if it is malformed.
Map *codec_read_map(Wire *wire);
