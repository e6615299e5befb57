#include "base/random.h"

uint64_t random_up_to(Random *random, uint64_t highest) {
    uint64_t mask = highest;
    for (unsigned shift = 1; shift < 64; shift *= 2)
        mask |= mask >> shift;
    uint64_t draw = random_bits(random) & mask;
    while (draw > highest)
        draw = random_bits(random) & mask;
    return draw;
}

static void swap_bytes(unsigned char *a, unsigned char *b, size_t size) {
    for (size_t i = 0; i < size; i++) {
        unsigned char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

void random_shuffle(Random *random, void *items, int count, size_t item_size) {
    unsigned char *bytes = items;
    for (int last = count - 1; last > 0; last--) {
        size_t chosen = (size_t)random_up_to(random, (uint64_t)last);
        swap_bytes(bytes + (size_t)last * item_size, bytes + chosen * item_size, item_size);
    }
}
