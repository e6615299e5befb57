// The few colours in which a picture of many is written.
#pragma once

#include "base/lookup.h"

// One more is left for "as in the picture before".
enum { PALETTE_COLORS = 255 };

typedef struct {
    uint32_t color;
    int pixels, nearest;
} Tally;

// All zeros is empty.
typedef struct {
    LIST(Tally) tallies;
    Lookup by_color;
    uint32_t colors[PALETTE_COLORS];
    int count;
} Palette;

// Counts a pixel, and returns its colour's place among the tallies.
int palette_count(Palette *palette, uint32_t color);
// Fills in `colors`, and each tally's `nearest` of them. The commonest are exact, so flat areas leave no
// trails.
void palette_choose(Palette *palette);
void palette_free(Palette *palette);
