#include "sim/combat/projectiles.h"

#include "base/maths.h"
#include "map/walls.h"
#include "sim/combat/blows.h"
#include "sim/combat/exposures.h"
#include "sim/world/queries.h"

// Degrees from the attack's heading. Round a full circle, the last must not fall on the first.
static double fan_angle(World *world, const ShotSpec *spec, int index) {
    if (spec->count == 1) return spec->spread * (random_unit(world_stream(world)) - 0.5);
    return spec->spread * ((double)index / (spec->spread < 360 ? spec->count - 1 : spec->count) - 0.5);
}

// One who stays in a spreading attack's box has not dodged a shot that was never coming its way.
static bool goes_wide(const World *world, const Projectile *shot, const Contact *threatened) {
    if (threatened->last_covered + 1 < world->tick || !agent_lives(world, threatened->victim)) return false;
    const Disc *disc = disc_at(world, threatened->victim.slot);
    Vec2 offset = vec_sub(disc->position, shot->at);
    offset =
        vec_along(offset, disc->velocity, shot->hit.shot.lead * vec_length(offset) / shot->hit.shot.speed);
    return segment_distance(offset, vec(0, 0), vec_scale(shot->heading, shot->range)) >
           disc->radius + shot->hit.shot.radius;
}

static Event *tell(World *world, const Projectile *shot, EventKind kind) {
    Event *event = world_tell(world, kind, shot->shooter.id ? shot->shooter.slot : -1);
    event->source = shot->shooter;
    event->action = shot->action;
    event->id = shot->id;
    event->at = shot->at;
    event->amount = vec_degrees(shot->heading);
    return event;
}

static void tell_end(World *world, const Projectile *shot, EndReason reason, int victim) {
    if (!world_has_audience(world, EVENT_SHOT_END)) return;
    Event *event = tell(world, shot, EVENT_SHOT_END);
    event->reason = reason;
    if (victim >= 0) event->target = agent_ref(world, victim);
}

void projectiles_launch(World *world, const Attack *attack, const Contact *threatened) {
    const ShotSpec *spec = &attack->hit->shot;
    uint32_t volley = ++world->last_volley;
    for (int i = 0; i < spec->count; i++) {
        Projectile shot = {.shooter = attack->source,
                           .target = attack->target,
                           .team = attack->team,
                           .action = attack->action,
                           .volley = volley,
                           .id = ++world->last_shot,
                           .hazard = attack->hazard,
                           .hit = *attack->hit,
                           .at = attack->from,
                           .heading = attack->heading,
                           .range = attack->hit->reach,
                           .started_at = attack->started_at};
        if (spec->spread > 0)
            shot.heading = vec_rotate(shot.heading, vec_from_degrees(fan_angle(world, spec, i)));
        if (threatened && !(spec->spread > 0 && goes_wide(world, &shot, threatened)))
            shot.threatened = threatened->victim;
        LIST_PUSH(world->projectiles, shot);
        if (world_has_audience(world, EVENT_SHOT_START))
            tell(world, &shot, EVENT_SHOT_START)->target = shot.target;
    }
}

static Attack attack_of_shot(const Projectile *shot) {
    return (Attack){.source = shot->shooter,
                    .target = shot->target,
                    .team = shot->team,
                    .action = shot->action,
                    .hazard = shot->hazard,
                    .hit = &shot->hit,
                    .heading = shot->heading,
                    .started_at = shot->started_at};
}

bool projectile_endangers(const World *world, const Projectile *shot, int slot) {
    Attack attack = attack_of_shot(shot);
    return attack_endangers(world, &attack, slot);
}

// The share of the stride at which the shot first touches that agent, or INFINITY if it is not for it.
static double share_to(const World *world, const Projectile *shot, Vec2 stride, int slot) {
    const Disc *disc = disc_at(world, slot);
    double contact = disc->radius + shot->hit.shot.radius;
    double share = vec_distance(shot->at, disc->position) <= contact
                       ? 0
                       : circle_entry(shot->at, stride, disc->position, contact);
    Attack attack = attack_of_shot(shot);
    bool touches =
        share < 1 &&
        attack_is_meant_for(world, &attack, agent_at(world, slot)->team, agent_at(world, slot)->id) &&
        walls_can_see(world->map, shot->at, disc->position);
    return touches ? share : INFINITY;
}

double projectile_flight(const World *world, const Attack *attack) {
    Projectile shot = {.shooter = attack->source,
                       .target = attack->target,
                       .team = attack->team,
                       .hazard = attack->hazard,
                       .hit = *attack->hit,
                       .at = attack->from};
    Vec2 stride = vec_scale(attack->heading, attack->hit->reach);
    double share = 1;
    for (const int *slot = world->roster.items; slot < world->roster.items + world->roster.count; slot++)
        if (agent_at(world, *slot)->alive && blow_can_land(world, *slot, attack->hit))
            share = lesser(share, share_to(world, &shot, stride, *slot));
    return lesser(share * attack->hit->reach + attack->hit->shot.radius, attack->hit->reach);
}

// The first that it strikes within `limit` of the stride, or -1. `limit` shrinks to where it strikes. Up to
// there it passes through the invulnerable, and under those who have jumped.
static int sweep(World *world, const Projectile *shot, Vec2 stride, double *limit) {
    const IntList *near = query_near(world, shot->at, vec_length(stride) + shot->hit.shot.radius, &ANYONE);
    int victim = -1;
    for (const int *slot = near->items; slot < near->items + near->count; slot++) {
        double share =
            blow_can_land(world, *slot, &shot->hit) ? share_to(world, shot, stride, *slot) : INFINITY;
        if (share >= *limit) continue;
        victim = *slot;
        *limit = share;
    }
    for (const int *slot = near->items; slot < near->items + near->count; slot++)
        if (!blow_can_land(world, *slot, &shot->hit) && share_to(world, shot, stride, *slot) < *limit)
            exposure_note(world, shot->volley, agent_ref(world, *slot), false);
    return victim;
}

// A shot that another body stops has missed the one that it threatened only if it had already gone by.
static bool has_missed(const World *world, const Projectile *shot, int victim) {
    if (!agent_lives(world, shot->threatened) || victim == shot->threatened.slot) return false;
    return victim < 0 ||
           vec_dot(vec_sub(shot->at, disc_at(world, shot->threatened.slot)->position), shot->heading) > 0;
}

// Returns whether it flies on.
static bool fly(World *world, Projectile *shot) {
    double length = lesser(shot->hit.shot.speed / TICKS_PER_SECOND, shot->range);
    Vec2 stride = vec_scale(shot->heading, length);
    double wall = walls_raycast(world->map, shot->at, vec_add(shot->at, stride));
    double flown = lesser(wall, 1);
    int victim = sweep(world, shot, stride, &flown);
    if (victim >= 0) {
        Attack attack = attack_of_shot(shot);
        attack.from = vec_sub(disc_at(world, victim)->position, shot->heading);
        blow_gather(world, &attack, victim);
        exposure_note(world, shot->volley, agent_ref(world, victim), true);
    }
    shot->at = vec_along(shot->at, stride, flown);
    shot->range -= length;
    if (victim < 0 && wall > 1 && shot->range > 0) return true;
    tell_end(world, shot, victim >= 0 ? END_HIT : wall <= 1 ? END_WALL : END_FINISHED, victim);
    if (has_missed(world, shot, victim)) exposure_note(world, shot->volley, shot->threatened, false);
    return false;
}

// The shots of a volley stay next to each other in the list. `before` is the last earlier one that flies on.
static void end_volley_if_last(World *world, int index, int before) {
    const Projectile *shots = world->projectiles.items;
    uint32_t volley = shots[index].volley;
    bool has_company = (before >= 0 && shots[before].volley == volley) ||
                       (index + 1 < world->projectiles.count && shots[index + 1].volley == volley);
    Attack attack = attack_of_shot(&shots[index]);
    if (!has_company) exposures_count_dodges(world, volley, &attack);
}

void projectiles_advance(World *world) {
    Projectile *shots = world->projectiles.items;
    int kept = 0;
    for (int i = 0; i < world->projectiles.count; i++) {
        if (fly(world, &shots[i]))
            shots[kept++] = shots[i];
        else
            end_volley_if_last(world, i, kept - 1);
    }
    world->projectiles.count = kept;
}

bool projectile_remove(World *world, uint32_t id) {
    Projectile *shots = world->projectiles.items;
    int index = 0;
    while (index < world->projectiles.count && shots[index].id != id)
        index++;
    if (index == world->projectiles.count) return false;
    tell_end(world, &shots[index], END_REMOVED, -1);
    end_volley_if_last(world, index, index - 1);
    memmove(shots + index, shots + index + 1, (size_t)(--world->projectiles.count - index) * sizeof *shots);
    return true;
}
