#include "sim/doors.h"

#include "map/variant.h"
#include "map/walls.h"
#include "sim/agents.h"
#include "sim/steering/steering.h"

static uint64_t hash_door(uint64_t hash, const Door *door) {
    hash = *door->zone.text ? hash_string(hash, door->zone.text)
                            : hash_int(hash_int(hash, door->column), door->row);
    return hash_int(hash, door->solid);
}

static uint64_t hash_of_walls(const World *world) {
    uint64_t hash = world->base_map->hash;
    for (int i = 0; i < world->doors.count; i++)
        hash = hash_door(hash, &world->doors.items[i]);
    return hash;
}

static bool paint(Map *variant, const Door *door) {
    return *door->zone.text ? variant_set_solid(variant, door->zone.text, door->solid)
                            : variant_set_cell(variant, door->column, door->row, door->solid);
}

void doors_restore(World *world) {
    Scratch *scratch = &world->scratch;
    world->map = world->base_map;
    scratch->is_at_rest = false;
    if (scratch->variant_base != world->base_map) scratch->variant_base = NULL;
    if (!world->map || world->doors.count == 0) return;
    if (!scratch->variant) scratch->variant = map_create(0, 0);
    world->map = scratch->variant;
    if (scratch->variant_base && scratch->variant->hash == hash_of_walls(world)) return;
    scratch->variant_base = world->base_map;
    variant_reset(scratch->variant, world->base_map);
    for (int i = 0; i < world->doors.count; i++)
        paint(scratch->variant, &world->doors.items[i]);
    scratch->variant->hash = hash_of_walls(world);
}

// Zones may overlap, and then the later change stands. Returns whether there was an earlier one.
static bool forget_change(World *world, const Door *door) {
    int kept = 0, count = world->doors.count;
    for (const Door *each = world->doors.items; each < world->doors.items + count; each++)
        if (each->column != door->column || each->row != door->row ||
            strcmp(each->zone.text, door->zone.text) != 0)
            world->doors.items[kept++] = *each;
    world->doors.count = kept;
    return kept < count;
}

static void put_aside(World *world) {
    for (int i = 0; i < world->roster.count; i++) {
        int slot = world->roster.items[i];
        Disc *disc = disc_at(world, slot);
        disc->room = 0;
        if (agent_at(world, slot)->alive && !walls_fit(flight_map(world, disc), disc->position, disc->radius))
            agent_shift(world, slot, disc->position);
        cruise_end(world, slot);
    }
}

static void change(World *world, const Door *door, bool may_repeat) {
    bool is_first = world->doors.count == 0, has_changed = is_first;
    bool repeats = may_repeat && forget_change(world, door);
    LIST_PUSH(world->doors, *door);
    Map *variant = world->scratch.variant;
    if (is_first) {
        doors_restore(world);
    } else {
        has_changed = paint(variant, door);
        variant->hash = repeats ? hash_of_walls(world) : hash_door(variant->hash, door);
    }
    if (!has_changed) return;
    world->walls_changed = true;
    world->scratch.is_at_rest = false;
    put_aside(world);
}

void doors_set(World *world, const char *zone, bool solid) {
    change(world, &(Door){.zone = name_from(zone), .solid = solid}, true);
}

// A game may dig thousands of cells, so the list is searched only for one that is known to have changed.
void doors_set_cell(World *world, int column, int row, bool solid) {
    Cell now = map_grid_cell(world->map, column, row);
    if (now == (solid ? CELL_WALL : CELL_FLOOR)) return;
    change(world, &(Door){.column = column, .row = row, .solid = solid},
           now != map_grid_cell(world->base_map, column, row));
}

void doors_reroute(World *world) {
    for (int i = 0; world->walls_changed && i < world->roster.count; i++)
        if (agent_at(world, world->roster.items[i])->alive) steering_replan(world, world->roster.items[i]);
    world->walls_changed = false;
}
