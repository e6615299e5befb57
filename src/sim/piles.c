#include "sim/piles.h"

#include "base/maths.h"
#include "map/walls.h"
#include "sim/agents.h"
#include "sim/motion/flight.h"
#include "sim/world/queries.h"

// A pile has this many discs in one cell of the grid, and would fill as many cells.
enum { PILE_DISCS = 48, PILE_CELLS = 8 };
// They are laid out like the seeds of a sunflower, and cover this share of the ground.
static const double GOLDEN_ANGLE = 137.50776405003785, COVER = 0.6;

static bool is_pile(const Grid *grid, Span span) {
    double squares = 0, largest = 0;
    for (int i = span.first; i < span.end; i++) {
        squares += grid->entries.items[i].radius * grid->entries.items[i].radius;
        largest = greater(largest, grid->entries.items[i].radius);
    }
    double cell = largest + GRID_PAIR_MARGIN / 2;
    return span.end - span.first >= PILE_DISCS && squares > PILE_CELLS * cell * cell;
}

static void lay_out(World *world, Span span) {
    const Grid *grid = &world->scratch.grid;
    double squares = 0;
    for (int i = span.first; i < span.end; i++) {
        const GridEntry *entry = &grid->entries.items[i];
        const Disc *disc = disc_at(world, entry->slot);
        Vec2 way = vec_from_degrees(GOLDEN_ANGLE * (i - span.first));
        Vec2 to = box_nearest(box_around(vec(0, 0), WORLD_EXTENT),
                              vec_along(entry->at, way, sqrt(squares / COVER)));
        squares += entry->radius * entry->radius;
        agent_place(world, entry->slot, walls_slide(flight_map(world, disc), entry->at, to, entry->radius));
    }
}

static void spread_all(World *world) {
    // The cells must be those of a fresh grid, and must stay as they are while agents are moved.
    world->scratch.grid_valid = false;
    const Grid *grid = queries_grid(world);
    world->scratch.grid_valid = false;
    for (Span span = {0, 0}; span.end < grid->sorted; span.first = span.end) {
        while (span.end < grid->sorted && grid->buckets.items[span.end] == grid->buckets.items[span.first])
            span.end++;
        if (is_pile(grid, span)) lay_out(world, span);
    }
    LIST_FREE(world->scratch.standing);
}

void piles_spread(World *world) {
    if (world->placed >= PILE_DISCS) spread_all(world);
    world->placed = 0;
}
