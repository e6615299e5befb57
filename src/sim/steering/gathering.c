#include "sim/steering/gathering.h"

#include "sim/world/queries.h"

// In metres.
static const double TOUCHING = 0.1, SAME_GOAL = 0.5;

// The first to stop is one in the very middle. Each of the rest stops against someone nearer who has.
static bool is_stopped_by(const World *world, int slot, int other) {
    const Disc *disc = disc_at(world, slot), *its_disc = disc_at(world, other);
    const Steering *its = steering_at(world, other);
    Vec2 goal = steering_at(world, slot)->goal;
    double left = vec_distance(disc->position, goal), its_left = vec_distance(its_disc->position, goal);
    double reach = disc->radius + its_disc->radius;
    bool shares_goal =
        (its->arrived || its->mode == STEER_TO_POINT) && vec_distance(its->goal, goal) < SAME_GOAL;
    if (shares_goal && left < reach) return true;
    return its->mode == STEER_NONE && its_left < left && (shares_goal || its_left < reach);
}

bool gathering_has_joined(World *world, int slot) {
    const Disc *disc = disc_at(world, slot);
    const IntList *near = query_near(world, disc->position, disc->radius + TOUCHING, &ANYONE);
    for (int i = 0; i < near->count; i++)
        if (near->items[i] != slot && is_stopped_by(world, slot, near->items[i])) return true;
    return false;
}
