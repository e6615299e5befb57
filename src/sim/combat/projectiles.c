#include "sim/combat/projectiles.h"

#include "map/walls.h"
#include "sim/combat/blows.h"
#include "sim/world/queries.h"

void projectile_launch(World *world, const Attack *attack, AgentRef threatened) {
    LIST_PUSH(world->projectiles,
              (Projectile){attack->source, attack->target, threatened, attack->team, attack->action,
                           *attack->hit, attack->from, attack->heading, attack->hit->reach});
}

static Attack attack_of_shot(const Projectile *shot) {
    return (Attack){.source = shot->shooter,
                    .target = shot->target,
                    .team = shot->team,
                    .action = shot->action,
                    .hit = &shot->hit,
                    .heading = shot->heading};
}

// The first that it can strike within `limit` of the stride, or -1. `limit` shrinks to where it strikes.
static int first_victim(World *world, const Projectile *shot, Vec2 stride, double *limit) {
    double radius = shot->hit.width / 2;
    const IntList *near = query_near(world, shot->at, vec_length(stride) + radius, &ANYONE);
    Attack attack = attack_of_shot(shot);
    int victim = -1;
    for (int i = 0; i < near->count; i++) {
        int slot = near->items[i];
        const Disc *disc = disc_at(world, slot);
        double contact = disc->radius + radius;
        double share = vec_distance(shot->at, disc->position) <= contact
                           ? 0
                           : circle_entry(shot->at, stride, disc->position, contact);
        if (share >= *limit ||
            !attack_is_meant_for(&attack, agent_at(world, slot)->team, agent_at(world, slot)->id))
            continue;
        if (!blow_can_land(world, slot, &shot->hit) || !walls_can_see(world->map, shot->at, disc->position))
            continue;
        victim = slot;
        *limit = share;
    }
    return victim;
}

// A shot that another body stops has missed the one that it threatened only if it had already gone by.
static bool has_missed(const World *world, const Projectile *shot, int victim) {
    if (victim < 0) return true;
    if (!agent_lives(world, shot->threatened) || victim == shot->threatened.slot) return false;
    return vec_dot(vec_sub(shot->at, disc_at(world, shot->threatened.slot)->position), shot->heading) > 0;
}

// Returns whether it flies on.
static bool fly(World *world, Projectile *shot) {
    double length = lesser(shot->hit.shot_speed / TICKS_PER_SECOND, shot->range);
    Vec2 stride = vec_scale(shot->heading, length);
    double wall = walls_raycast(world->map, shot->at, vec_add(shot->at, stride));
    double flown = lesser(wall, 1);
    int victim = first_victim(world, shot, stride, &flown);
    if (victim >= 0) {
        Attack attack = attack_of_shot(shot);
        attack.from = vec_sub(disc_at(world, victim)->position, shot->heading);
        blow_gather(world, &attack, victim);
    }
    shot->at = vec_along(shot->at, stride, flown);
    shot->range -= length;
    if (victim < 0 && wall > 1 && shot->range > 0) return true;
    if (has_missed(world, shot, victim)) blow_dodged(world, shot->shooter, shot->threatened, shot->action);
    return false;
}

void projectiles_advance(World *world) {
    int kept = 0;
    for (int i = 0; i < world->projectiles.count; i++)
        if (fly(world, &world->projectiles.items[i]))
            world->projectiles.items[kept++] = world->projectiles.items[i];
    world->projectiles.count = kept;
}
