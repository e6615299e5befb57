// A tile layer's numbers, from each of the encodings and compressions that Tiled writes.
#pragma once

#include "map/formats/tiled/element.h"

// Fills `tiles` with exactly `count` from the text of `holder`, which is `data` or one of its chunks.
bool tile_data_decode(const Element *data, const Element *holder, uint32_t *tiles, int count, Fault *fault);
