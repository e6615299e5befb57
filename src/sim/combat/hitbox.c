#include "sim/combat/hitbox.h"

#include "map/walls.h"
#include "sim/world/queries.h"

bool hitbox_overlaps(const HitSpec *hit, Vec2 heading, Vec2 offset, double radius) {
    // In the attacker's frame, folded over its axis, there is only one edge to test.
    Vec2 local = vec(vec_dot(offset, heading), fabs(vec_cross(heading, offset)));
    if (hit->width > 0)
        return vec_distance(local, box_nearest((Box){{0, 0}, {hit->reach, hit->width / 2}}, local)) <= radius;
    if (vec_length(local) > hit->reach + radius) return false;
    return arc_holds(hit->arc, heading, offset) ||
           segment_distance(local, vec(0, 0), vec_scale(hit->arc.half, hit->reach)) <= radius;
}

static bool is_fair_game(int own_team, const HitSpec *hit, AgentRef target, int team, uint32_t id) {
    return (own_team == NO_TEAM || own_team != team) && (!hit->target_only || id == target.id);
}

bool hitbox_is_meant_for(const World *world, int slot, const HitSpec *hit, AgentRef target, int victim) {
    const Agent *other = agent_at(world, victim);
    return victim != slot && is_fair_game(agent_at(world, slot)->team, hit, target, other->team, other->id);
}

// A circle round the hitbox. That of a narrow one is far smaller than its reach.
static IntList *entries_round(World *world, const HitSpec *hit, Vec2 from, Vec2 heading) {
    static const double COS_45 = 0.7072;
    if (hit->width > 0)
        return query_entries(world, vec_along(from, heading, hit->reach / 2), (hit->reach + hit->width) / 2);
    if (hit->arc.degrees > 180 || hit->arc.half.x < COS_45) return query_entries(world, from, hit->reach);
    double radius = hit->reach / (2 * hit->arc.half.x);
    return query_entries(world, vec_along(from, heading, radius), radius);
}

const IntList *hitbox_victims(World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    const Agent *agent = agent_at(world, slot);
    const HitSpec *hit = &rules_of(world, acting)->hit;
    Vec2 from = disc_at(world, slot)->position;
    IntList *found = entries_round(world, hit, from, agent->heading);
    const Grid *grid = &world->scratch.grid;
    int kept = 0;
    for (int i = 0; i < found->count; i++) {
        const GridEntry *entry = &grid->entries.items[found->items[i]];
        Vec2 at = grid->places.items[found->items[i]];
        if (is_fair_game(agent->team, hit, acting->target, entry->team, entry->id) && entry->slot != slot &&
            !isnan(at.x) && hitbox_overlaps(hit, agent->heading, vec_sub(at, from), entry->radius) &&
            walls_can_see(world->map, from, at))
            found->items[kept++] = found->items[i];
    }
    found->count = kept;
    queries_entries_to_slots(world, found);
    return found;
}
