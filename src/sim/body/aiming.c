#include "sim/body/aiming.h"

// The first time at which |offset + velocity t| = speed t. One who outruns the shot is led as if it kept its
// distance.
static double seconds_of_flight(Vec2 offset, Vec2 velocity, double speed) {
    double receding = vec_dot(offset, velocity), squared = vec_dot(offset, offset);
    double discriminant = receding * receding + (speed * speed - vec_dot(velocity, velocity)) * squared;
    double divisor = discriminant >= 0 ? sqrt(discriminant) - receding : 0;
    return divisor > 1e-9 ? squared / divisor : sqrt(squared) / speed;
}

Vec2 aim_full_lead(const World *world, int slot, int target, double shot_speed, Tick ticks) {
    const Disc *other = disc_at(world, target);
    double wait = seconds_from_ticks(ticks > 0 ? ticks : 0);
    Vec2 offset = vec_sub(vec_along(other->position, other->velocity, wait), disc_at(world, slot)->position);
    return vec_scale(other->velocity, wait + seconds_of_flight(offset, other->velocity, shot_speed));
}
