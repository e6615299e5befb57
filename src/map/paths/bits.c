#include "map/paths/bits.h"

#include <string.h>

#include "base/list.h"

static size_t word_count(const Bits *bits) {
    return (size_t)bits->stride * (size_t)bits->rows;
}

Bits bits_create(int width, int height, bool value) {
    Bits bits = {.stride = (width + 2 + 63) / 64, .rows = height + 2};
    bits.words = memory_new(word_count(&bits) * sizeof *bits.words);
    if (value) memset(bits.words, 0xff, word_count(&bits) * sizeof *bits.words);
    return bits;
}

Bits bits_copy(const Bits *bits) {
    Bits copy = {.stride = bits->stride, .rows = bits->rows};
    size_t size = word_count(bits) * sizeof *bits->words;
    copy.words = memcpy(memory_new(size), bits->words, size);
    return copy;
}

void bits_copy_row(Bits *to, const Bits *from, int y) {
    ptrdiff_t first = bits_word(to, -1, y);
    memcpy(&to->words[first], &from->words[first], (size_t)to->stride * sizeof *to->words);
}

void bits_free(Bits *bits) {
    memory_free(bits->words);
    memory_free(bits->ranks);
}

void bits_fill(Bits *bits, int first, int last, int y, bool value) {
    if (first > last) return;
    ptrdiff_t low = bits_word(bits, first, y), high = bits_word(bits, last, y);
    for (ptrdiff_t word = low; word <= high; word++) {
        uint64_t mask = UINT64_MAX;
        if (word == low) mask &= UINT64_MAX << ((first + 1) & 63);
        if (word == high) mask &= UINT64_MAX >> (63 - ((last + 1) & 63));
        bits->words[word] = value ? bits->words[word] | mask : bits->words[word] & ~mask;
    }
}

int bits_count(Bits *bits) {
    if (!bits->ranks) bits->ranks = memory_new(word_count(bits) * sizeof *bits->ranks);
    int count = 0;
    for (size_t word = 0; word < word_count(bits); word++) {
        bits->ranks[word] = count;
        count += __builtin_popcountll(bits->words[word]);
    }
    return count;
}
