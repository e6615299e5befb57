#include "view/clip/palette.h"

#include "base/hash.h"

int palette_count(Palette *palette, uint32_t color) {
    int *place = lookup_place(&palette->by_color, hash_int(0, color));
    if (*place < 0) *place = LIST_PUSH(palette->tallies, (Tally){color, 0, 0});
    palette->tallies.items[*place].pixels++;
    return *place;
}

static int distance_squared(uint32_t a, uint32_t b) {
    int sum = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        int difference = (int)(a >> shift & 255U) - (int)(b >> shift & 255U);
        sum += difference * difference;
    }
    return sum;
}

// Each colour that is added is the one whose pixels are, all together, the furthest out so far.
void palette_choose(Palette *palette) {
    int count = palette->tallies.count;
    int *errors = memory_new((size_t)count * sizeof *errors);
    for (int worst = count > 0 ? 0 : -1; worst >= 0 && palette->count < PALETTE_COLORS; palette->count++) {
        uint32_t added = palette->colors[palette->count] = palette->tallies.items[worst].color;
        int64_t most = 0;
        worst = -1;
        for (int i = 0; i < count; i++) {
            Tally *tally = &palette->tallies.items[i];
            int error = distance_squared(tally->color, added);
            if (palette->count == 0 || error < errors[i]) {
                errors[i] = error;
                tally->nearest = palette->count;
            }
            if ((int64_t)errors[i] * tally->pixels <= most) continue;
            most = (int64_t)errors[i] * tally->pixels;
            worst = i;
        }
    }
    memory_free(errors);
}

void palette_free(Palette *palette) {
    LIST_FREE(palette->tallies);
    lookup_free(&palette->by_color);
}
