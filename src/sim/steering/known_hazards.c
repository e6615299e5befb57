#include "sim/steering/known_hazards.h"

#include "base/maths.h"
#include "map/walls.h"
#include "sim/hazards.h"
#include "sim/world/attack.h"
#include "sim/world/hazard_grid.h"
#include "sim/world/status.h"

static const double SAMPLING = 0.25;   // metres between the points of a way that are tested, near a hazard
static const double SAFETY_STEP = 0.3; // metres between the nearest rings in which it looks for safety
static const double SAFETY_MOST = 12;  // metres within which it does so
static const double LONG_WAIT = 100;   // metres, beyond which it hardly matters what else lies on a way

static int compare_victim(const void *id, const void *contact) {
    uint32_t wanted = *(const uint32_t *)id, found = ((const Contact *)contact)->victim.id;
    return (wanted > found) - (wanted < found);
}

bool hazard_worries(const World *world, int slot, Hazard *hazard) {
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

// A wall shields whoever has its centre in the wall's shadow, so there the margin is kept from the shadow's
// edge.
bool hazard_covers(const Wayfarer *who, const Hazard *hazard, Vec2 point, double margin) {
    const Map *map = who->world->map;
    Vec2 offset = vec_sub(point, hazard->at);
    if (!hitbox_overlaps(&hazard->hit, hazard->heading, offset, who->radius + margin)) return false;
    if (walls_can_see(map, hazard->at, point)) return true;
    Vec2 aside = vec_right(vec_unit(offset, vec(0, 0)));
    return walls_can_see(map, hazard->at, vec_along(point, aside, margin)) ||
           walls_can_see(map, hazard->at, vec_along(point, aside, -margin));
}

const Hazard *hazard_at(const Wayfarer *who, Vec2 point, double margin) {
    const Hazard *found = NULL;
    HazardCursor near = hazards_near(who->world, box_around(point, who->radius + margin));
    for (Hazard *hazard = NULL; (hazard = hazards_next(&near));)
        if ((!found || hazard->recovery_at > found->recovery_at) &&
            hazard_covers(who, hazard, point, margin) && hazard_worries(who->world, who->slot, hazard))
            found = hazard;
    return found;
}

Vec2 hazard_way_beside(Vec2 way, int index) {
    int steps = (index + 1) / 2;
    return vec_rotate(way, vec_from_degrees(360.0 / HAZARD_WAYS * (index % 2 ? steps : -steps)));
}

// What covers one point mostly covers the next, which saves looking it up.
bool hazard_nearest_safety(const Wayfarer *who, Vec2 point, Vec2 way, Vec2 *found) {
    Vec2 ways[HAZARD_WAYS];
    const Hazard *covering[HAZARD_WAYS] = {0};
    for (int index = 0; index < HAZARD_WAYS; index++)
        ways[index] = hazard_way_beside(way, index);
    for (int steps = 1; steps * SAFETY_STEP <= SAFETY_MOST; steps += 1 + steps / 4) {
        for (int index = 0; index < HAZARD_WAYS; index++) {
            Vec2 to = vec_along(point, ways[index], steps * SAFETY_STEP);
            if (covering[index] && hazard_covers(who, covering[index], to, HAZARD_BERTH)) continue;
            covering[index] = hazard_at(who, to, HAZARD_BERTH);
            if (covering[index] || !walls_clear(who->world->map, point, to, who->radius * 0.9)) continue;
            *found = to;
            return true;
        }
    }
    return false;
}

// The part of a straight way from `first` to `last` metres along it.
typedef struct {
    Vec2 from, heading;
    double first, last;
} Stretch;

// How far it is safe to go before the next test.
static double leap_from(const Wayfarer *who, const Hazard *hazard, Vec2 point, double most) {
    double leap = SAMPLING;
    while (leap < most && !hitbox_overlaps(&hazard->hit, hazard->heading, vec_sub(point, hazard->at),
                                           who->radius + HAZARD_BERTH + 2 * leap))
        leap *= 2;
    return leap;
}

// One who starts too near a hazard may still step away from it.
static double entry_on(const Wayfarer *who, const Hazard *hazard, const Stretch *stretch) {
    Vec2 offset = vec_sub(hazard->at, stretch->from);
    double reach = hazard_extent(hazard) + who->radius + HAZARD_BERTH;
    double along = vec_dot(offset, stretch->heading), aside = vec_cross(stretch->heading, offset);
    if (fabs(aside) > reach) return INFINITY;
    double half = sqrt(reach * reach - aside * aside);
    double first = greater(along - half, stretch->first), last = lesser(along + half, stretch->last);
    if (first > last) return INFINITY;
    bool starts_near = hazard_covers(who, hazard, stretch->from, HAZARD_BERTH);
    for (double at = first;;) {
        Vec2 point = vec_along(stretch->from, stretch->heading, at);
        if (hazard_covers(who, hazard, point, starts_near && at < SAFETY_STEP ? HAZARD_INSIDE : HAZARD_BERTH))
            return at;
        if (at == last) return INFINITY;
        at = lesser(at + leap_from(who, hazard, point, last - at), last);
    }
}

static Stretch whole_way(Vec2 from, Vec2 to) {
    return (Stretch){from, vec_unit(vec_sub(to, from), vec(1, 0)), 0, vec_distance(from, to)};
}

double hazard_entry(const Wayfarer *who, const Hazard *hazard, Vec2 from, Vec2 to) {
    Stretch way = whole_way(from, to);
    return entry_on(who, hazard, &way);
}

double hazard_pace(const Wayfarer *who) {
    static const double SLOWEST = 0.1; // metres a second
    return greater(agent_speed(who->world, who->slot, -1), SLOWEST) / TICKS_PER_SECOND;
}

// The longer it has waited the longer it expects to, or a fire that is lit again and again would hold it for
// ever.
double hazard_time_left(const Wayfarer *who, const Hazard *hazard) {
    Tick ticks = hazard->recovery_at - who->world->clock + detour_at(who->world, who->slot)->waited;
    return (double)ticks * hazard_pace(who);
}

static void note_holdups(const Wayfarer *who, const Stretch *stretch, double later, Holdup *holdup) {
    Box box = box_including(box_around(vec_along(stretch->from, stretch->heading, stretch->first), 0),
                            vec_along(stretch->from, stretch->heading, stretch->last));
    HazardCursor near = hazards_near(who->world, box_grown(box, who->radius + HAZARD_BERTH));
    for (Hazard *hazard = NULL; (hazard = hazards_next(&near));) {
        double entry = entry_on(who, hazard, stretch);
        if (entry == INFINITY || !hazard_worries(who->world, who->slot, hazard)) continue;
        double wait = hazard_time_left(who, hazard) - later - entry;
        if (wait > 0 && entry < holdup->entry) *holdup = (Holdup){hazard, entry, holdup->wait};
        holdup->wait = greater(holdup->wait, wait);
    }
}

// In stretches, because the box round a long way holds most of the world.
Holdup hazard_holdup(const Wayfarer *who, Vec2 from, Vec2 to, double later) {
    Holdup holdup = {.entry = INFINITY};
    if (who->world->hazards.count == 0) return holdup;
    Stretch stretch = whole_way(from, to);
    double length = stretch.last;
    int count = 1 + (int)lesser(length / HAZARD_CELL, who->world->hazards.count / 8.0);
    for (int i = 0; i < count && holdup.wait < LONG_WAIT; i++) {
        stretch.first = length * i / count;
        stretch.last = length * (i + 1) / count;
        note_holdups(who, &stretch, later, &holdup);
    }
    return holdup;
}

bool hazard_is_safe_along(const Wayfarer *who, Vec2 from, Vec2 to) {
    return !hazard_holdup(who, from, to, -INFINITY).hazard;
}
