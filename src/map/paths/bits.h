// A grid of bits that is searched along its rows 64 at a time. It has a rim: x and y run from -1 to the size.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t *words;
    int *ranks; // per word, how many bits are set before it
    int stride, rows;
} Bits;

Bits bits_create(int width, int height, bool value);
Bits bits_copy(const Bits *bits);
// Between two of one size.
void bits_copy_row(Bits *to, const Bits *from, int y);
void bits_free(Bits *bits);
// From `first` to `last`, both included.
void bits_fill(Bits *bits, int first, int last, int y, bool value);
// Readies bits_rank, and returns how many bits are set.
int bits_count(Bits *bits);

static inline ptrdiff_t bits_word(const Bits *bits, int x, int y) {
    return (ptrdiff_t)(y + 1) * bits->stride + ((x + 1) >> 6);
}

static inline bool bits_get(const Bits *bits, int x, int y) {
    return bits->words[bits_word(bits, x, y)] >> ((x + 1) & 63) & 1;
}

static inline void bits_set(Bits *bits, int x, int y, bool value) {
    uint64_t *word = &bits->words[bits_word(bits, x, y)];
    *word = (*word & ~((uint64_t)1 << ((x + 1) & 63))) | (uint64_t)value << ((x + 1) & 63);
}

// The first bit of that value in a row from x on, or `end` if there is none before that.
static inline int bits_find(const Bits *bits, int x, int y, int end, bool value) {
    for (; x < end; x += 64 - ((x + 1) & 63)) {
        uint64_t word = bits->words[bits_word(bits, x, y)], ahead = (value ? word : ~word) >> ((x + 1) & 63);
        if (ahead) return x + __builtin_ctzll(ahead) < end ? x + __builtin_ctzll(ahead) : end;
    }
    return end;
}

// How many bits are set up to and including this one, in reading order.
static inline int bits_rank(const Bits *bits, int x, int y) {
    ptrdiff_t word = bits_word(bits, x, y);
    return bits->ranks[word] + __builtin_popcountll(bits->words[word] << (63 - ((x + 1) & 63)));
}

// The number of steps from x to the next set bit of its row, going left (-1) or right (1). There must be one.
static inline int bits_steps_to_next(const Bits *bits, int x, int y, int direction) {
    const uint64_t *word = &bits->words[bits_word(bits, x + direction, y)];
    int bit = (x + direction + 1) & 63, steps = 1;
    uint64_t ahead = direction > 0 ? *word >> bit : *word << (63 - bit);
    for (int width = direction > 0 ? 64 - bit : bit + 1; !ahead; width = 64) {
        steps += width;
        word += direction;
        ahead = *word;
    }
    return steps + (direction > 0 ? __builtin_ctzll(ahead) : __builtin_clzll(ahead));
}
