// Getting past other discs. A walker slides round them. Where that fails, whoever has less far to go has
// precedence. One that gives way borrows that precedence, so that those behind it make room too.
#pragma once

#include "sim/world/world.h"

// This tick's step, for an agent that would like to go `stride` along the unit vector `direction`.
Vec2 traffic_step(World *world, int slot, Vec2 direction, double stride);
// The same for an agent with nothing to do, which moves only to let another by.
Vec2 traffic_idle_step(const World *world, int slot);
// For two discs that touch, of which at least one insists. `towards` leads from the first to the second.
void traffic_touch(World *world, int one, int other, Vec2 towards);

static inline bool disc_is_walking(const Disc *disc) {
    return vec_dot(disc->course, disc->course) > 0;
}

static inline bool is_giving_way(const World *world, int slot) {
    return world->tick < traffic_at(world, slot)->gives_way_until;
}

static inline bool is_squeezing_past(const World *world, int slot, int other) {
    return is_giving_way(world, slot) && traffic_at(world, slot)->squeezes_past == agent_at(world, other)->id;
}

static inline bool is_held_up(const World *world, const Disc *disc) {
    return disc->held_up > (float)world->rules.traffic.patience;
}

// In the open, swerving gets a walker through in the end. Between walls it may have to do more.
static inline bool is_in_a_jam(const World *world, const Disc *disc) {
    return disc->room < world->rules.traffic.confined && is_held_up(world, disc);
}

// Each tick, before its step. Being pushed back counts for more than standing still, so that a to and fro
// is being held up too.
static inline void traffic_note_progress(const World *world, Disc *disc, double stride) {
    const TrafficRules *rules = &world->rules.traffic;
    double share =
        vec_dot(disc->velocity, disc->course) / (rules->stalled_share * stride * TICKS_PER_SECOND + 1e-9);
    double change = disc->pressed * (2 - share) - 1;
    disc->held_up = (float)clamp(disc->held_up + change, 0, 2.0 * (double)rules->patience + 1);
}

// Above 0 if the shorter way round the disc that it last pressed on is to the right. Dead ahead, both keep
// right, so two that meet head-on pass.
static inline double traffic_leaning(const Disc *disc, Vec2 direction) {
    return vec_cross(disc->obstacle, direction) + 0.05;
}

static inline Vec2 traffic_swerve(const Disc *disc, Vec2 direction, double leaning) {
    double squareness = vec_dot(direction, disc->obstacle);
    if (squareness <= 0) return direction;
    return vec_unit(vec_along(direction, vec_right(disc->obstacle), copysign(squareness, leaning)),
                    direction);
}
