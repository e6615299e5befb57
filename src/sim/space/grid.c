#include "sim/space/grid.h"

#include "sim/space/circle_filter.h"

// A level has a bucket for each cell while that takes no more than this many for each of its discs.
enum { CELLS_TO_A_DISC = 8, SMALLEST_TABLE = 16 };

// The exponent of the radius, in units that put every size of person on one level.
static inline int level_for(double radius) {
    double units = radius * (1 / 0.07);
    uint64_t bits = 0;
    memcpy(&bits, &units, sizeof bits);
    return int_min(int_max((int)(bits >> 52U) - 1023, 0), GRID_LEVELS - 1);
}

typedef struct {
    uint32_t column, row;
} GridCell;

// For a point within the bounds.
static inline GridCell cell_at(const Grid *grid, const GridLevel *level, Vec2 point) {
    Vec2 at = vec_scale(vec_sub(point, grid->bounds.low), level->cells_per_metre);
    return (GridCell){(uint32_t)at.x, (uint32_t)at.y};
}

static void measure_levels(Grid *grid, const GridEntries *discs) {
    memset(grid->levels, 0, sizeof grid->levels);
    Box bounds = box_around(discs->count > 0 ? discs->items[0].at : vec(0, 0), 0);
    for (int i = 0, count = discs->count; i < count; i++) {
        const GridEntry *disc = &discs->items[i];
        GridLevel *level = &grid->levels[level_for(disc->radius)];
        bounds = box_including(bounds, disc->at);
        level->count++;
        if (disc->radius > level->largest) level->largest = disc->radius;
    }
    grid->bounds = bounds;
}

// Whether the eight cells round any one have buckets of their own, so that no pair is found twice.
static bool keeps_neighbours_apart(int stride, int size) {
    return stride >= 3 && stride <= size - 3 && abs(2 * stride - size) > 2;
}

static void size_table(const Grid *grid, GridLevel *level) {
    GridCell last = cell_at(grid, level, grid->bounds.high);
    // Odd, so that a north-south line of agents visits every bucket before it repeats one.
    level->stride = (last.column + 2) | 1U;
    int64_t cells = (int64_t)level->stride * (last.row + 2) + 1;
    level->wraps = cells > (int64_t)CELLS_TO_A_DISC * level->count;
    level->size = level->wraps ? SMALLEST_TABLE : (int)cells;
    level->mask = UINT32_MAX;
    if (!level->wraps) return;
    while (level->size < 3 * level->count)
        level->size *= 2;
    level->mask = (uint32_t)level->size - 1;
    while (!keeps_neighbours_apart((int)(level->stride & level->mask), level->size))
        level->stride += 2;
}

// Returns how many buckets all levels have together.
static int lay_out_levels(Grid *grid) {
    int entries = 0, buckets = 0;
    for (GridLevel *level = grid->levels; level < grid->levels + GRID_LEVELS; level++) {
        if (level->count == 0) continue;
        level->first = entries;
        level->table = buckets;
        level->cells_per_metre = 1 / (2 * level->largest + GRID_PAIR_MARGIN);
        size_table(grid, level);
        entries += level->count;
        buckets += level->size;
    }
    return buckets;
}

static void make_room(Grid *grid, int count, int slots) {
    LIST_RESIZE(grid->entries, count);
    LIST_RESIZE(grid->places, count);
    LIST_RESIZE(grid->buckets, count);
    LIST_RESIZE(grid->slots, count);
    LIST_RESIZE(grid->unsorted_buckets, count);
    // The circle filter reads past the end of its span.
    LIST_RESIZE(grid->xs, count + LANES);
    LIST_RESIZE(grid->ys, count + LANES);
    LIST_RESIZE(grid->radii, count + LANES);
    LIST_RESIZE(grid->entry_of, slots);
    if (slots > count) memset(grid->entry_of.items, GRID_ABSENT, (size_t)slots * sizeof(int));
}

// Leaves the end of each bucket in `starts`.
static void count_buckets(Grid *grid, const GridEntries *discs, int buckets) {
    LIST_RESIZE(grid->starts, buckets + LANES);
    int *restrict starts = memset(grid->starts.items, 0, (size_t)grid->starts.count * sizeof(int));
    int *restrict bucket_of = grid->unsorted_buckets.items;
    for (int i = 0, count = discs->count; i < count; i++) {
        const GridLevel *level = &grid->levels[level_for(discs->items[i].radius)];
        GridCell cell = cell_at(grid, level, discs->items[i].at);
        bucket_of[i] = level->table + (int)((cell.row * level->stride + cell.column) & level->mask);
    }
    for (int i = 0, count = discs->count; i < count; i++)
        starts[bucket_of[i]]++;
    Ints before = {0}, none = {0};
    for (int bucket = 0; bucket <= buckets; bucket += LANES) {
        Ints sums = ints_load(starts + bucket);
        sums += __builtin_shufflevector(none, sums, 3, 4, 5, 6);
        sums += __builtin_shufflevector(none, sums, 2, 3, 4, 5);
        ints_store(starts + bucket, sums + before);
        before += sums[3];
    }
}

static void file_entries(Grid *grid, const GridEntries *discs) {
    const int *bucket_of = grid->unsorted_buckets.items;
    int *starts = grid->starts.items, *order = grid->buckets.items, *entry_of = grid->entry_of.items;
    for (int i = discs->count - 1; i >= 0; i--)
        order[--starts[bucket_of[i]]] = i;
    Vec2 corner = grid->bounds.low;
    for (int entry = 0, count = discs->count; entry < count; entry++) {
        __builtin_prefetch(&discs->items[order[int_min(entry + 16, count - 1)]]);
        const GridEntry *disc = &discs->items[order[entry]];
        grid->entries.items[entry] = *disc;
        grid->places.items[entry] = disc->at;
        grid->xs.items[entry] = (float)(disc->at.x - corner.x);
        grid->ys.items[entry] = (float)(disc->at.y - corner.y);
        grid->radii.items[entry] = (float)disc->radius;
        entry_of[disc->slot] = entry;
        grid->slots.items[entry] = disc->slot;
        // The list of buckets has served as the order up to here.
        grid->buckets.items[entry] = bucket_of[order[entry]];
    }
}

void grid_build(Grid *grid, const GridEntries *discs, int slots) {
    measure_levels(grid, discs);
    make_room(grid, discs->count, slots);
    count_buckets(grid, discs, lay_out_levels(grid));
    file_entries(grid, discs);
    grid->sorted = discs->count;
    grid->drift = 0;
}

void grid_list(Grid *grid, const GridEntries *discs, int slots) {
    LIST_RESIZE(grid->entries, discs->count);
    LIST_RESIZE(grid->places, discs->count);
    LIST_RESIZE(grid->entry_of, slots);
    for (int slot = 0; slot < slots; slot++)
        grid->entry_of.items[slot] = GRID_ABSENT;
    for (int entry = 0; entry < discs->count; entry++) {
        grid->entries.items[entry] = discs->items[entry];
        grid->places.items[entry] = discs->items[entry].at;
        grid->entry_of.items[discs->items[entry].slot] = entry;
    }
    grid->sorted = 0;
    grid->drift = 0;
}

void grid_free(Grid *grid) {
    LIST_FREE(grid->entries);
    LIST_FREE(grid->places);
    LIST_FREE(grid->xs);
    LIST_FREE(grid->ys);
    LIST_FREE(grid->radii);
    LIST_FREE(grid->buckets);
    LIST_FREE(grid->slots);
    LIST_FREE(grid->starts);
    LIST_FREE(grid->entry_of);
    LIST_FREE(grid->unsorted_buckets);
}

void grid_remove(Grid *grid, int slot) {
    if (slot >= grid->entry_of.count || grid->entry_of.items[slot] == GRID_ABSENT) return;
    grid->places.items[grid->entry_of.items[slot]] = vec(NAN, NAN);
    grid->entry_of.items[slot] = GRID_ABSENT;
}

void grid_add(Grid *grid, GridEntry entry) {
    grid_remove(grid, entry.slot);
    while (grid->entry_of.count <= entry.slot)
        LIST_PUSH(grid->entry_of, GRID_ABSENT);
    grid->entry_of.items[entry.slot] = LIST_PUSH(grid->entries, entry);
    LIST_PUSH(grid->places, entry.at);
}

static inline void filter_into(const CircleFilter *circle, Span span, IntList *found) {
    found->count = circle_filter(circle, span, found->items, found->count, INT32_MAX);
}

// Another row of the same search may share these buckets, and its entries must not come twice.
static void filter_wrapped_row(const Grid *grid, const GridLevel *level, const CircleFilter *circle,
                               GridCell from, int width, IntList *found) {
    Span spans[2];
    grid_row_spans(grid, level, from.row * level->stride + from.column, width, spans);
    int kept = found->count;
    LIST_RESERVE(*found, kept + level->count + LANES);
    filter_into(circle, spans[0], found);
    if (spans[1].first < spans[1].end) filter_into(circle, spans[1], found);
    for (int i = kept; i < found->count; i++)
        if (cell_at(grid, level, grid->entries.items[found->items[i]].at).row == from.row)
            found->items[kept++] = found->items[i];
    found->count = kept;
}

void grid_gather_level(const Grid *grid, const GridLevel *level, Vec2 centre, double radius,
                       IntList *entries) {
    Vec2 local = vec_sub(centre, grid->bounds.low);
    radius += grid_rounding_error(grid, fabs(local.x) + fabs(local.y) + radius);
    CircleFilter circle = {grid->xs.items, grid->ys.items, grid->radii.items,
                           (float)local.x, (float)local.y, (float)radius};
    Box box = box_around(centre, radius + level->largest);
    GridCell low = cell_at(grid, level, box_nearest(grid->bounds, box.low));
    GridCell high = cell_at(grid, level, box_nearest(grid->bounds, box.high));
    int width = (int)(high.column - low.column) + 1, rows = (int)(high.row - low.row) + 1;
    LIST_RESERVE(*entries, entries->count + level->count + LANES);
    if ((int64_t)(width + LANES) * rows >= level->count) {
        filter_into(&circle, (Span){level->first, level->first + level->count}, entries);
    } else if (level->wraps) {
        for (uint32_t row = low.row; row <= high.row; row++)
            filter_wrapped_row(grid, level, &circle, (GridCell){low.column, row}, width, entries);
    } else {
        const int *starts = &grid->starts.items[level->table + (int)(low.row * level->stride + low.column)];
        for (int row = 0; row < rows; row++, starts += level->stride)
            filter_into(&circle, (Span){starts[0], starts[width]}, entries);
    }
}

void grid_gather(const Grid *grid, Vec2 centre, double radius, IntList *entries) {
    entries->count = 0;
    for (const GridLevel *level = grid->levels; grid->sorted > 0; level++) {
        if (level->count == 0) continue;
        grid_gather_level(grid, level, centre, radius + grid->drift, entries);
        if (level->first + level->count == grid->sorted) break;
    }
    for (int entry = grid->sorted; entry < grid->entries.count; entry++)
        LIST_PUSH(*entries, entry);
}
