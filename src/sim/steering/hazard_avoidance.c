#include "sim/steering/hazard_avoidance.h"

#include "map/walls.h"
#include "sim/body/turning.h"
#include "sim/hazards.h"
#include "sim/witnesses.h"
#include "sim/world/attack.h"
#include "sim/world/cruise.h"
#include "sim/world/hazard_grid.h"
#include "sim/world/queries.h"
#include "sim/world/status.h"

static const double STEP = 0.3;  // metres
static const double AHEAD = 0.9; // metres that it looks ahead
enum { SIGHT_TICKS = 12 };       // between looks from afar

// The shortest. It is zero if the agent is in no hazard, or cannot get out.
static Vec2 way_out(const World *world, int slot) {
    Wayfarer who = wayfarer_of(world, slot);
    Vec2 at = disc_at(world, slot)->position, to = at;
    const Hazard *hazard = hazard_at(&who, at, HAZARD_INSIDE);
    if (hazard)
        hazard_nearest_safety(&who, at, vec_unit(vec_sub(at, hazard->at), vec_right(hazard->heading)), &to);
    return vec_unit(vec_sub(to, at), vec(0, 0));
}

const Hazard *hazard_ahead(const World *world, int slot, Vec2 way, double length) {
    Wayfarer who = wayfarer_of(world, slot);
    Vec2 at = disc_at(world, slot)->position;
    const Hazard *hazard = hazard_at(&who, vec_along(at, way, lesser(STEP, length)), HAZARD_BERTH);
    return hazard ? hazard : hazard_at(&who, vec_along(at, way, lesser(AHEAD, length)), HAZARD_BERTH);
}

// It favours the way that it is going already, which keeps it to one side of the hazard.
static Vec2 way_round(const World *world, int slot, Vec2 wanted) {
    const Disc *disc = disc_at(world, slot);
    Vec2 favoured = vec_along(wanted, vec_unit(disc->velocity, wanted), 0.8), best = {0, 0};
    double highest = -INFINITY;
    for (int index = 1; index <= HAZARD_WAYS * 7 / 12; index++) {
        Vec2 way = hazard_way_beside(wanted, index);
        if (vec_dot(way, favoured) <= highest || hazard_ahead(world, slot, way, AHEAD) ||
            !walls_clear(world->map, disc->position, vec_along(disc->position, way, STEP),
                         disc->radius * 0.9))
            continue;
        best = way;
        highest = vec_dot(way, favoured);
    }
    return best;
}

Vec2 hazard_veer(const World *world, int slot, Vec2 wanted, double length) {
    Wayfarer who = wayfarer_of(world, slot);
    if (hazard_at(&who, disc_at(world, slot)->position, HAZARD_INSIDE)) {
        Vec2 out = way_out(world, slot);
        return vec_length(out) > 0 ? out : wanted;
    }
    Vec2 way = vec_unit(wanted, vec(0, 0));
    if (vec_length(wanted) == 0 || !hazard_ahead(world, slot, way, length)) return wanted;
    return vec_scale(way_round(world, slot, way), vec_length(wanted));
}

// A robot with senses sees one that lies where it is looking, or at its feet.
static bool sees(const World *world, int slot, const Hazard *hazard) {
    const Disc *disc = disc_at(world, slot);
    Wayfarer who = wayfarer_of(world, slot);
    return hazard_covers(&who, hazard, disc->position, AHEAD + HAZARD_BERTH) ||
           (agent_has_in_view(world, slot, hazard->at) &&
            walls_can_see(world->map, disc->position, hazard->at));
}

static void show_to(World *world, Hazard *hazard, const IntList *slots) {
    Attack attack = attack_of_hazard(hazard);
    for (int i = 0, cursor = 0; i < slots->count; i++)
        if (robot_at(world, slots->items[i])->has_senses && sees(world, slots->items[i], hazard))
            attack_contact(&attack, agent_ref(world, slots->items[i]), &cursor)->seen = true;
}

static void warn_of(World *world, Hazard *hazard) {
    const IntList *near = query_near(world, hazard->at, hazard_extent(hazard) + 2 * AHEAD, &ANYONE);
    show_to(world, hazard, near);
    for (int i = 0; i < near->count; i++) {
        int slot = near->items[i];
        if (!robot_at(world, slot)->avoids_hazards || agent_is_near_hazard(world, slot) ||
            !hazard_worries(world, slot, hazard))
            continue;
        cruise_end(world, slot);
        acting_at(world, slot)->near_hazard_for = (uint32_t)world->clock;
        acting_at(world, slot)->escaping = vec_length(way_out(world, slot)) > 0;
    }
}

void hazard_warn_agents(World *world) {
    double sight = world->hazards.count > 0 ? witnesses_sight(world) : 0;
    for (int i = 0; i < world->hazards.count; i++) {
        Hazard *hazard = &world->hazards.items[i];
        if (!hazard_is_live(world, hazard)) continue;
        if (sight > 0 && (world->tick - hazard->started_at) % SIGHT_TICKS == 0)
            show_to(world, hazard, query_near(world, hazard->at, sight, &ANYONE));
        warn_of(world, hazard);
    }
}
