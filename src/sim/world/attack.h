// An agent's running attack and a hazard, as the same thing.
#pragma once

#include "sim/world/sides.h"

typedef struct {
    AgentRef source, target;
    int team, action;
    uint32_t hazard; // its id; 0 for an agent's own
    const HitSpec *hit;
    Vec2 from, heading;
    Tick climax_at, recovery_at;
    Tick expected_at; // the climax, as far as a victim can tell
    Contacts *contacts;
    Tick started_at;
} Attack;

static inline Attack attack_of(const World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    const Agent *agent = agent_at(world, slot);
    return (Attack){{slot, agent->id},
                    acting->target,
                    agent->team,
                    acting->action,
                    0,
                    &rules_of(world, acting)->hit,
                    disc_at(world, slot)->position,
                    agent->heading,
                    acting->climax_at,
                    acting->recovery_at,
                    acting->climax_at - acting->held,
                    &lists_at(world, slot)->contacts,
                    acting->started_at};
}

static inline Attack attack_of_hazard(Hazard *hazard) {
    return (Attack){hazard->source,
                    hazard->target,
                    hazard->team,
                    hazard->action,
                    hazard->id,
                    &hazard->hit,
                    hazard->at,
                    hazard->heading,
                    hazard->climax_at,
                    hazard->recovery_at,
                    hazard->climax_at - hazard->held,
                    &hazard->contacts,
                    hazard->started_at};
}

// Whether it counts for that agent at all. It can reach its maker only if it lies away from the body.
static inline bool attack_is_meant_for(const World *world, const Attack *attack, int team, uint32_t id) {
    const HitSpec *hit = attack->hit;
    if (id == attack->source.id && !attack->hazard) return false;
    bool is_own_side =
        id == attack->source.id || relation_between(world, attack->team, team) == RELATION_ALLY;
    return hit->affects != (is_own_side ? AFFECTS_OTHERS : AFFECTS_ALLIES) &&
           (!hit->target_only || id == attack->target.id);
}

static inline bool attack_endangers(const World *world, const Attack *attack, int slot) {
    const Agent *agent = agent_at(world, slot);
    return !attack->hit->helps && attack_is_meant_for(world, attack, agent->team, agent->id);
}

// Adds one if there is none. Contacts stay in id order, so for victims in that order `cursor` only moves
// forward.
static inline Contact *attack_contact(const Attack *attack, AgentRef victim, int *cursor) {
    Contacts *contacts = attack->contacts;
    while (*cursor < contacts->count && contacts->items[*cursor].victim.id < victim.id)
        ++*cursor;
    if (*cursor == contacts->count || contacts->items[*cursor].victim.id != victim.id) {
        int later = LIST_PUSH(*contacts, (Contact){0}) - *cursor;
        Contact *place = &contacts->items[*cursor];
        memmove(place + 1, place, (size_t)later * sizeof *place);
        *place = (Contact){.victim = victim, .first_covered = -1, .last_covered = -1};
    }
    return &contacts->items[*cursor];
}

// Whether a hitbox that starts at the origin and points along `heading` overlaps a disc at `offset`.
static inline bool hitbox_overlaps(const HitSpec *hit, Vec2 heading, Vec2 offset, double radius) {
    // In the attacker's frame, folded over its axis, there is only one edge to test.
    Vec2 local = vec(vec_dot(offset, heading), fabs(vec_cross(heading, offset)));
    if (hit->width > 0)
        return vec_distance(local, box_nearest((Box){{0, 0}, {hit->reach, hit->width / 2}}, local)) <= radius;
    radius += hit->shot.radius;
    if (vec_length(local) > hit->reach + radius) return false;
    return arc_holds(hit->arc, heading, offset) ||
           segment_distance(local, vec(0, 0), vec_scale(hit->arc.half, hit->reach)) <= radius;
}
