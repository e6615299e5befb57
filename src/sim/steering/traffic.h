// Getting past other discs: sliding round them in the open, and taking turns where walls leave no room.
#pragma once

#include "sim/world/world.h"

// The unit vector to walk along now, for an agent that would like to go `direction` at `stride` a tick.
Vec2 traffic_direction(World *world, int slot, Vec2 direction, double stride);

// Until this tick a walker needs only to swerve, unless it is opposed where it is confined, or is touched.
Tick traffic_calm_until(const World *world, int slot);
// The front of a crowd can give way only if the back does, so it passes by touch among those going one way.
void traffic_touch(World *world, int one, int other);

static inline bool is_opposed(const Disc *disc) {
    return disc->pressed & PRESSED_OPPONENT;
}

// Round the disc that it last pressed on. Dead ahead, both keep right, so two that meet head-on pass.
static inline Vec2 traffic_swerve(const Disc *disc, Vec2 direction) {
    double squareness = vec_dot(direction, disc->obstacle);
    if (squareness <= 0) return direction;
    double aside = copysign(squareness, vec_cross(disc->obstacle, direction) + 0.05);
    return vec_unit(vec_along(direction, vec_right(disc->obstacle), aside), direction);
}
