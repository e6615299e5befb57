// Where an attack is aimed: at its target, or for a shot with a `lead`, ahead of it.
#pragma once

#include "sim/world/world.h"

// How far the target will have gone by the time that a shot meets it, if that is fired after `ticks`.
Vec2 aim_full_lead(const World *world, int slot, int target, double shot_speed, Tick ticks);

static inline Vec2 aim_spot(const World *world, int slot, int target, const HitSpec *hit, Tick ticks) {
    Vec2 at = disc_at(world, target)->position;
    if (hit->shot.lead == 0) return at;
    return vec_along(at, aim_full_lead(world, slot, target, hit->shot.speed, ticks), hit->shot.lead);
}
