#include "sim/doors.h"

#include "map/variant.h"
#include "map/walls.h"
#include "sim/agents.h"
#include "sim/steering/steering.h"

static uint64_t hash_of_walls(const World *world) {
    uint64_t hash = world->base_map->hash;
    for (int i = 0; i < world->doors.count; i++)
        hash = hash_int(hash_string(hash, world->doors.items[i].zone.text), world->doors.items[i].solid);
    return hash;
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
        variant_set_solid(scratch->variant, world->doors.items[i].zone.text, world->doors.items[i].solid);
    scratch->variant->hash = hash_of_walls(world);
}

// Zones may overlap, and then the later change stands.
static void note_change(World *world, Door door) {
    int kept = 0;
    for (int i = 0; i < world->doors.count; i++)
        if (strcmp(world->doors.items[i].zone.text, door.zone.text) != 0)
            world->doors.items[kept++] = world->doors.items[i];
    world->doors.count = kept;
    LIST_PUSH(world->doors, door);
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

void doors_set(World *world, const char *zone, bool solid) {
    bool is_first = world->doors.count == 0, has_changed = is_first;
    note_change(world, (Door){name_from(zone), solid});
    if (is_first) {
        doors_restore(world);
    } else {
        has_changed = variant_set_solid(world->scratch.variant, zone, solid);
        world->scratch.variant->hash = hash_of_walls(world);
    }
    if (!has_changed) return;
    world->walls_changed = true;
    world->scratch.is_at_rest = false;
    put_aside(world);
}

void doors_reroute(World *world) {
    for (int i = 0; world->walls_changed && i < world->roster.count; i++)
        if (agent_at(world, world->roster.items[i])->alive) steering_replan(world, world->roster.items[i]);
    world->walls_changed = false;
}
