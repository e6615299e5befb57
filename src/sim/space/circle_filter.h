// The inner loop of every search of the grid: which of a run of entries may touch a circle. It works in
// single precision, four at a time, and errs towards yes.
#pragma once

#include "base/simd.h"
#include "sim/space/grid.h"

typedef struct {
    int first, end;
} Span;

// The circle is measured from the corner of the grid's bounds.
typedef struct {
    const float *xs, *ys, *radii;
    float x, y, radius;
} Sieve;

// More than single precision can lose on lengths up to the grid's extent and `beyond` more.
static inline double sieve_error(const Grid *grid, double beyond) {
    Vec2 extent = vec_sub(grid->bounds.high, grid->bounds.low);
    return (extent.x + extent.y + beyond + 1000) * 0x1p-21;
}

// The entries of `width` buckets in a row. The second span is empty unless the table wraps among them.
static inline void sieve_spans(const Grid *grid, const GridLevel *level, uint32_t cell, int width,
                               Span spans[2]) {
    const int *starts = grid->starts.items + level->table;
    int first = (int)(cell & level->mask);
    spans[0] = (Span){starts[first], starts[int_min(first + width, level->size)]};
    spans[1] = (Span){starts[0], starts[int_max(first + width - level->size, 0)]};
}

// Adds to `found` until it holds `most`, and returns its new count. It may write LANES - 1 places past that.
// Spans are short and of every length, so this has no branch that a short one would decide.
static inline int sieve_sift(const Sieve *sieve, Span span, int *found, int count, int most) {
    static const Ints LANES_OF[] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                    {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                    {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t COUNT_IN[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    int at = span.first;
    do {
        Floats dx = floats_load(sieve->xs + at) - sieve->x, dy = floats_load(sieve->ys + at) - sieve->y;
        Floats reach = floats_load(sieve->radii + at) + sieve->radius;
        unsigned mask = ints_mask((dx * dx + dy * dy < reach * reach) & ((Ints){0, 1, 2, 3} < span.end - at));
        ints_store(found + count, LANES_OF[mask] + at);
        count += COUNT_IN[mask];
        at += LANES;
    } while (at < span.end && count < most);
    return count;
}
