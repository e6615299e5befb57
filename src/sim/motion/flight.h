// Jumping: height over time. In the air a disc passes over the void and low attacks, but not walls or others.
#pragma once

#include "sim/world/world.h"

static inline bool disc_is_airborne(const Disc *disc) {
    return disc->height > 0 || disc->climb > 0;
}

// The map that stops this disc.
static inline const Map *flight_map(const World *world, const Disc *disc) {
    return world->map && world->map->aloft && disc_is_airborne(disc) ? world->map->aloft : world->map;
}

void flight_jump(World *world, int slot, double speed);
// One tick of an airborne agent's arc. Coming down with its centre over the void kills it.
void flight_advance(World *world, int slot);
