#include "sim/world/hazard_grid.h"

#include "base/hash.h"

// One that would be in more cells than this is in the first chain, which every cursor goes through.
enum { CELLS_MOST = 256 };
enum { CHAINS_FOR_EACH = 8 }; // hazard, when the table is made

static int cell_of(double metres) {
    return int_floor(clamp(metres, -4 * WORLD_EXTENT, 4 * WORLD_EXTENT) / HAZARD_CELL);
}

static HazardCursor cursor_over(const World *world, Box box, int most) {
    int left = cell_of(box.low.x), top = cell_of(box.low.y), columns = cell_of(box.high.x) - left + 1;
    int64_t cells = (int64_t)columns * (cell_of(box.high.y) - top + 1);
    return (HazardCursor){world, left, top, columns, cells > most ? 0 : (int)cells, 0, 0};
}

static int chain_of(const HazardCursor *cursor, int cell) {
    uint32_t x = (uint32_t)(cursor->left + cell % cursor->columns);
    uint32_t y = (uint32_t)(cursor->top + cell / cursor->columns);
    int chains = int_max(cursor->world->hazard_chains.count - 1, 1);
    return 1 + (int)(hash_mix((uint64_t)x << 32U | y) % (uint64_t)chains);
}

static void add_link(World *world, int chain, int hazard) {
    LIST_PUSH(world->hazard_links, (HazardLink){hazard, world->hazard_chains.items[chain]});
    world->hazard_chains.items[chain] = world->hazard_links.count;
}

static void enter(World *world, int index) {
    const Hazard *hazard = &world->hazards.items[index];
    HazardCursor cursor = cursor_over(world, box_around(hazard->at, hazard_extent(hazard)), CELLS_MOST);
    if (cursor.cells == 0) add_link(world, 0, index);
    for (int cell = 0; cell < cursor.cells; cell++)
        add_link(world, chain_of(&cursor, cell), index);
}

void hazard_grid_rebuild(World *world) {
    world->hazard_chains.count = world->hazard_links.count = 0;
    for (int chain = 0; chain <= CHAINS_FOR_EACH * world->hazards.count; chain++)
        LIST_PUSH(world->hazard_chains, 0);
    for (int i = 0; i < world->hazards.count; i++)
        enter(world, i);
}

void hazard_grid_add(World *world) {
    if (world->hazard_chains.count < CHAINS_FOR_EACH / 2 * world->hazards.count)
        hazard_grid_rebuild(world);
    else
        enter(world, world->hazards.count - 1);
}

HazardCursor hazards_near(const World *world, Box box) {
    HazardCursor cursor = cursor_over(world, box, world->hazards.count / 2);
    if (cursor.cells > 0) cursor.link = world->hazard_chains.items[0];
    return cursor;
}

Hazard *hazards_next(HazardCursor *cursor) {
    const World *world = cursor->world;
    if (cursor->cells == 0)
        return cursor->cell < world->hazards.count ? &world->hazards.items[cursor->cell++] : NULL;
    while (cursor->link == 0 && cursor->cell < cursor->cells)
        cursor->link = world->hazard_chains.items[chain_of(cursor, cursor->cell++)];
    if (cursor->link == 0) return NULL;
    HazardLink link = world->hazard_links.items[cursor->link - 1];
    cursor->link = link.next;
    return &world->hazards.items[link.hazard];
}
