// The inner loop of every search of the grid: which of a run of entries may touch a circle. It works in
// single precision, four at a time, and errs towards yes.
#pragma once

#include "base/list.h"
#include "base/simd.h"

// The circle is measured from the corner of the grid's bounds.
typedef struct {
    const float *xs, *ys, *radii;
    float x, y, radius;
} CircleFilter;

// Adds to `found` until it holds `most`, and returns its new count. It may write LANES - 1 places past that.
// Spans are short and of every length, so this has no branch that a short one would decide.
static inline int circle_filter(const CircleFilter *circle, Span span, int *found, int count, int most) {
    static const Ints LANES_OF[] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                    {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                    {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t COUNT_IN[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    int at = span.first;
    do {
        Floats dx = floats_load(circle->xs + at) - circle->x, dy = floats_load(circle->ys + at) - circle->y;
        Floats reach = floats_load(circle->radii + at) + circle->radius;
        unsigned mask = ints_mask((dx * dx + dy * dy < reach * reach) & ((Ints){0, 1, 2, 3} < span.end - at));
        ints_store(found + count, LANES_OF[mask] + at);
        count += COUNT_IN[mask];
        at += LANES;
    } while (at < span.end && count < most);
    return count;
}
