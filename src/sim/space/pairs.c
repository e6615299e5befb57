#include "sim/space/pairs.h"

#include "sim/space/circle_filter.h"

// Agents on one spot would otherwise pair without bound.
enum { PARTNER_LIMIT = 48 };

// Makes `a` the first of the candidates from `from` up to `end`.
static inline void name_first(int *firsts, int from, int end, int a) {
    do {
        ints_store(firsts + from, (Ints){0} + a);
        from += LANES;
    } while (from < end);
}

static void reserve_candidates(Pairs *pairs, int count) {
    LIST_RESERVE(pairs->firsts, count + 4 * LANES);
    LIST_RESERVE(pairs->seconds, pairs->firsts.capacity);
}

// The part of the two spans that has wrapped round to the start of the table.
static int filter_wrapped(const Grid *grid, const GridLevel *level, CircleFilter circle, uint32_t cell,
                          int *found, int count) {
    Span beside[2], below[2];
    grid_row_spans(grid, level, cell, 2, beside);
    grid_row_spans(grid, level, cell + level->stride - 1, 3, below);
    int most = count + PARTNER_LIMIT;
    return circle_filter(&circle, below[1], found, circle_filter(&circle, beside[1], found, count, most),
                         most);
}

// A pair is made by whichever of the two comes first in reading order of cells.
static void pair_within_level(Pairs *pairs, const Grid *grid, const GridLevel *shared) {
    const GridLevel level = *shared;
    const int *starts = grid->starts.items + level.table, *buckets = grid->buckets.items;
    const float margin = (float)(GRID_PAIR_MARGIN + grid_rounding_error(grid, 0));
    CircleFilter circle = {.xs = grid->xs.items, .ys = grid->ys.items, .radii = grid->radii.items};
    int count = pairs->seconds.count;
    for (int a = level.first; a < level.first + level.count; a++) {
        int before = count, most = count + PARTNER_LIMIT;
        if (most + PARTNER_LIMIT + 4 * LANES > pairs->firsts.capacity) reserve_candidates(pairs, 2 * most);
        int *found = pairs->seconds.items;
        circle.x = circle.xs[a], circle.y = circle.ys[a], circle.radius = circle.radii[a] + margin;
        int own = buckets[a] - level.table, below = (int)(((uint32_t)own + level.stride - 1) & level.mask);
        count =
            circle_filter(&circle, (Span){a + 1, starts[int_min(own + 2, level.size)]}, found, count, most);
        count = circle_filter(&circle, (Span){starts[below], starts[int_min(below + 3, level.size)]}, found,
                              count, most);
        if (own + 2 > level.size || below + 3 > level.size)
            count = filter_wrapped(grid, shared, circle, (uint32_t)own, found, count);
        name_first(pairs->firsts.items, before, count, a);
    }
    pairs->seconds.count = count;
}

static void pair_with_smaller(Pairs *pairs, const Grid *grid, const GridLevel *level, int a) {
    const GridEntry *own = &grid->entries.items[a];
    int before = pairs->seconds.count;
    for (const GridLevel *smaller = grid->levels; smaller < level; smaller++)
        if (smaller->count > 0)
            grid_gather_level(grid, smaller, own->at, own->radius + GRID_PAIR_MARGIN, &pairs->seconds);
    reserve_candidates(pairs, pairs->seconds.count);
    name_first(pairs->firsts.items, before, pairs->seconds.count, a);
}

static void keep_true_pairs(Pairs *pairs, const Grid *grid) {
    LIST_RESERVE(pairs->all, pairs->seconds.count);
    Pair *all = pairs->all.items;
    int kept = 0;
    for (int i = 0, count = pairs->seconds.count; i < count; i++) {
        int first = pairs->firsts.items[i], second = pairs->seconds.items[i];
        const GridEntry *a = &grid->entries.items[first], *b = &grid->entries.items[second];
        double reach = a->radius + b->radius, widened = reach + GRID_PAIR_MARGIN;
        all[kept] = (Pair){first, second, reach, a->inverse_mass / (a->inverse_mass + b->inverse_mass)};
        if (vec_distance_squared(a->at, b->at) < widened * widened) kept++;
    }
    pairs->all.count = kept;
}

void pairs_find(Pairs *pairs, const Grid *grid) {
    pairs->seconds.count = 0;
    for (const GridLevel *level = grid->levels; level < grid->levels + GRID_LEVELS; level++) {
        if (level->count == 0) continue;
        pair_within_level(pairs, grid, level);
        for (int a = level->first; level->first > 0 && a < level->first + level->count; a++)
            pair_with_smaller(pairs, grid, level, a);
    }
    keep_true_pairs(pairs, grid);
}

void pairs_free(Pairs *pairs) {
    LIST_FREE(pairs->all);
    LIST_FREE(pairs->firsts);
    LIST_FREE(pairs->seconds);
}
