#include "sim/steering/hazard_avoidance.h"

#include "base/maths.h"
#include "map/walls.h"
#include "sim/body/turning.h"
#include "sim/hazards.h"
#include "sim/world/attack.h"
#include "sim/world/cruise.h"
#include "sim/world/queries.h"
#include "sim/world/status.h"

// In metres. It is in a hazard within the first, and walks no nearer than the second, so that it does not
// dither at the edge. It looks this far ahead, and this far for a way out.
static const double INSIDE = 0.05, BERTH = 0.15, STEP = 0.3, AHEAD = 0.9, ESCAPE_MOST = 12;
enum { WAYS = 24 };

static int compare_victim(const void *id, const void *contact) {
    uint32_t wanted = *(const uint32_t *)id, found = ((const Contact *)contact)->victim.id;
    return (wanted > found) - (wanted < found);
}

// One that has struck it and cannot do so again is no longer a worry.
static bool worries(const World *world, int slot, Hazard *hazard) {
    const Agent *agent = agent_at(world, slot);
    Attack attack = attack_of_hazard(hazard);
    if (!hazard_is_live(world, hazard) || !attack_endangers(world, &attack, slot)) return false;
    static const Contact NONE;
    const Contact *contact = LIST_FIND(hazard->contacts, &agent->id, compare_victim);
    if (!contact) contact = &NONE;
    if (contact->struck) return hazard->hit.every > 0;
    return world->clock - hazard->started_at >= mind_at(world, slot)->notice_delay &&
           (contact->seen || !robot_at(world, slot)->has_senses);
}

static bool covers(const World *world, const Hazard *hazard, Vec2 point, double radius) {
    return hitbox_overlaps(&hazard->hit, hazard->heading, vec_sub(point, hazard->at), radius) &&
           walls_can_see(world->map, hazard->at, point);
}

// NULL if there is none.
static const Hazard *worry_at(const World *world, int slot, Vec2 point, double margin) {
    double radius = disc_at(world, slot)->radius + margin;
    for (int i = 0; i < world->hazards.count; i++) {
        Hazard *hazard = &world->hazards.items[i];
        if (covers(world, hazard, point, radius) && worries(world, slot, hazard)) return hazard;
    }
    return NULL;
}

bool hazard_is_safe_at(const World *world, int slot, Vec2 point) {
    return !worry_at(world, slot, point, BERTH);
}

// Straight on, then a little to the right, then as much to the left, and so on round.
static Vec2 way_beside(Vec2 way, int index) {
    int steps = (index + 1) / 2;
    return vec_rotate(way, vec_from_degrees(360.0 / WAYS * (index % 2 ? steps : -steps)));
}

static bool can_walk(const World *world, int slot, Vec2 to) {
    const Disc *disc = disc_at(world, slot);
    return walls_clear(world->map, disc->position, to, disc->radius * 0.9);
}

// The shortest. It is zero if the agent is in no hazard, or cannot get out.
static Vec2 way_out(const World *world, int slot) {
    Vec2 at = disc_at(world, slot)->position;
    const Hazard *hazard = worry_at(world, slot, at, INSIDE);
    Vec2 away = hazard ? vec_unit(vec_sub(at, hazard->at), vec_right(hazard->heading)) : vec(0, 0);
    for (int steps = 1; hazard && steps * STEP <= ESCAPE_MOST; steps += 1 + steps / 4) {
        for (int index = 0; index < WAYS; index++) {
            Vec2 way = way_beside(away, index), to = vec_along(at, way, steps * STEP);
            if (hazard_is_safe_at(world, slot, to) && can_walk(world, slot, to)) return way;
        }
    }
    return vec(0, 0);
}

static const Hazard *worry_along(const World *world, int slot, Vec2 way, double length) {
    Vec2 at = disc_at(world, slot)->position;
    const Hazard *hazard = worry_at(world, slot, vec_along(at, way, lesser(STEP, length)), BERTH);
    return hazard ? hazard : worry_at(world, slot, vec_along(at, way, length), BERTH);
}

// It favours the way that it is going already, which keeps it to one side of the hazard.
static Vec2 way_round(const World *world, int slot, Vec2 wanted) {
    const Disc *disc = disc_at(world, slot);
    Vec2 favoured = vec_along(wanted, vec_unit(disc->velocity, wanted), 0.8), best = {0, 0};
    double highest = -INFINITY;
    for (int index = 1; index <= WAYS * 7 / 12; index++) {
        Vec2 way = way_beside(wanted, index);
        if (vec_dot(way, favoured) <= highest || worry_along(world, slot, way, AHEAD) ||
            !can_walk(world, slot, vec_along(disc->position, way, STEP)))
            continue;
        best = way;
        highest = vec_dot(way, favoured);
    }
    return best;
}

Vec2 hazard_detour(const World *world, int slot, Vec2 wanted, const Vec2 *goal) {
    Vec2 at = disc_at(world, slot)->position, way = vec_unit(wanted, vec(0, 0));
    if (worry_at(world, slot, at, INSIDE)) {
        Vec2 out = way_out(world, slot);
        return vec_length(out) > 0 ? out : wanted;
    }
    double ahead = goal ? lesser(AHEAD, vec_distance(at, *goal)) : AHEAD;
    const Hazard *hazard = vec_length(wanted) > 0 ? worry_along(world, slot, way, ahead) : NULL;
    if (!hazard) return wanted;
    if (goal && covers(world, hazard, *goal, disc_at(world, slot)->radius + BERTH))
        return worry_along(world, slot, way, STEP / 3) ? vec(0, 0) : wanted;
    return vec_scale(way_round(world, slot, way), vec_length(wanted));
}

// A robot with senses sees one that lies where it is looking, or at its feet.
static bool sees(const World *world, int slot, const Hazard *hazard) {
    const Disc *disc = disc_at(world, slot);
    return covers(world, hazard, disc->position, disc->radius + AHEAD + BERTH) ||
           agent_has_in_view(world, slot, hazard->at);
}

static void warn_of(World *world, Hazard *hazard) {
    Attack attack = attack_of_hazard(hazard);
    double reach = hazard->hit.reach + hazard->hit.width / 2 + 2 * AHEAD;
    const IntList *near = query_near(world, hazard->at, reach, &ANYONE);
    for (int i = 0, cursor = 0; i < near->count; i++) {
        int slot = near->items[i];
        const RobotSpec *robot = robot_at(world, slot);
        if (robot->has_senses && sees(world, slot, hazard))
            attack_contact(&attack, agent_ref(world, slot), &cursor)->seen = true;
        if (!robot->avoids_hazards || !worries(world, slot, hazard) || agent_is_escaping(world, slot))
            continue;
        cruise_end(world, slot);
        acting_at(world, slot)->near_hazard_for = (uint32_t)world->clock;
        acting_at(world, slot)->escaping = vec_length(way_out(world, slot)) > 0;
    }
}

void hazard_warn_agents(World *world) {
    for (int i = 0; i < world->hazards.count; i++)
        if (hazard_is_live(world, &world->hazards.items[i])) warn_of(world, &world->hazards.items[i]);
}
