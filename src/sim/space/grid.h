// Finds discs by place. Discs are counting-sorted by cell into a table that wraps round when they are spread
// thin, so its cost follows their number and not the ground they cover. Each doubling of radius has a level
// of its own, so a giant does not coarsen the cells of the small.
#pragma once

#include <stdint.h>

#include "base/list.h"
#include "base/vec.h"

enum { GRID_LEVELS = 11, GRID_ABSENT = -1 };

typedef struct {
    Vec2 at; // where it was filed
    double radius, inverse_mass;
    int slot, team;
    uint32_t id;
    float leeway; // it can go this far from there without meeting a wall
} GridEntry;

typedef LIST(GridEntry) GridEntries;

typedef struct {
    int first, count; // its entries
    int table, size;  // its buckets in `starts`
    uint32_t mask, stride;
    bool wraps; // far cells share buckets
    double largest, cells_per_metre;
} GridLevel;

// All zeros is an empty grid.
typedef struct {
    GridLevel levels[GRID_LEVELS];
    Box bounds;
    int sorted;   // the entries after these were added since, and are in no cell
    double drift; // no disc is further than this from where it was filed

    // By entry.
    GridEntries entries;
    LIST(Vec2) places; // where each is now; NAN once it has been removed
    // By entry, of the sorted ones.
    LIST(float) xs, ys, radii; // roughly, from the corner of the bounds, for testing several at once
    IntList buckets, slots;

    IntList starts;   // by bucket: its first entry
    IntList entry_of; // by slot, or GRID_ABSENT
    IntList unsorted_buckets;
} Grid;

// Discs with less than this between them are paired, since the solver may yet push them together.
#define GRID_PAIR_MARGIN 0.1

// `slots` is more than any disc's slot.
void grid_build(Grid *grid, const GridEntries *discs, int slots);
// The same with no cells, which is quicker for a handful. Every search looks at them all.
void grid_list(Grid *grid, const GridEntries *discs, int slots);
void grid_free(Grid *grid);
// Replaces any entry for the same slot. Every search looks at all that were added like this.
void grid_add(Grid *grid, GridEntry entry);
void grid_remove(Grid *grid, int slot);
// Replaces `entries` with those whose discs may touch the circle, each once. Some may have been removed.
void grid_gather(const Grid *grid, Vec2 centre, double radius, IntList *entries);
// Adds the entries of one level that may have touched the circle where they were filed.
void grid_gather_level(const Grid *grid, const GridLevel *level, Vec2 centre, double radius,
                       IntList *entries);

// More than single precision can lose on lengths up to the grid's extent and `beyond` more.
static inline double grid_rounding_error(const Grid *grid, double beyond) {
    Vec2 extent = vec_sub(grid->bounds.high, grid->bounds.low);
    return (extent.x + extent.y + beyond + 1000) * 0x1p-21;
}

// The entries of `width` buckets in a row. The second span is empty unless the table wraps among them.
static inline void grid_row_spans(const Grid *grid, const GridLevel *level, uint32_t cell, int width,
                                  Span spans[2]) {
    const int *starts = grid->starts.items + level->table;
    int first = (int)(cell & level->mask);
    spans[0] = (Span){starts[first], starts[int_min(first + width, level->size)]};
    spans[1] = (Span){starts[0], starts[int_max(first + width - level->size, 0)]};
}
