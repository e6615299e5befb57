#include "sim/combat/hitbox.h"

#include "map/walls.h"
#include "sim/world/queries.h"

// A circle round the hitbox. That of a narrow one is far smaller than its reach.
static IntList *entries_round(World *world, const HitSpec *hit, Vec2 from, Vec2 heading) {
    static const double COS_45 = 0.7072;
    if (hit->width > 0)
        return query_entries(world, vec_along(from, heading, hit->reach / 2), (hit->reach + hit->width) / 2);
    if (hit->arc.degrees > 180 || hit->arc.half.x < COS_45)
        return query_entries(world, from, hit->reach + hit->shot.radius);
    double radius = hit->reach / (2 * hit->arc.half.x);
    return query_entries(world, vec_along(from, heading, radius), radius + 2 * hit->shot.radius);
}

const IntList *hitbox_victims(World *world, const Attack *attack) {
    IntList *found = entries_round(world, attack->hit, attack->from, attack->heading);
    const Grid *grid = &world->scratch.grid;
    int kept = 0;
    for (int i = 0; i < found->count; i++) {
        const GridEntry *entry = &grid->entries.items[found->items[i]];
        Vec2 at = grid->places.items[found->items[i]];
        if (attack_is_meant_for(world, attack, entry->team, entry->id) && !isnan(at.x) &&
            hitbox_overlaps(attack->hit, attack->heading, vec_sub(at, attack->from), entry->radius) &&
            walls_can_see(world->map, attack->from, at))
            found->items[kept++] = found->items[i];
    }
    found->count = kept;
    queries_entries_to_slots(world, found);
    return found;
}
