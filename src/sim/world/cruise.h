// Most of a crowd, on most ticks, only walks on or stands. Such an agent cruises: a few numbers give its
// step, and no other phase looks at it. Whatever could change that must end its cruise, and it is then
// attended to in full until it is fit to cruise again.
#pragma once

#include "sim/world/world.h"

static inline bool is_cruising(const World *world, int slot) {
    return world->tick < cruise_at(world, slot)->until;
}

static inline void cruise_end(World *world, int slot) {
    if (is_cruising(world, slot)) LIST_PUSH(world->scratch.attended, slot);
    cruise_at(world, slot)->until = 0;
}

static inline void steering_stop(World *world, int slot) {
    cruise_end(world, slot);
    steering_at(world, slot)->mode = STEER_NONE;
}
