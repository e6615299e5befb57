// Noticing the danger boxes of attacks that are still starting up.
#pragma once

#include "sim/world/attack.h"

// Gives each agent the soonest attack that has covered it for as long as it takes to notice.
void danger_notice(World *world);
// False if the agent has noticed none, or that has since been broken off.
bool danger_of(const World *world, int slot, Attack *attack);

static inline Tick danger_ticks_left(const World *world, const Attack *attack) {
    return attack->expected_at > world->clock ? attack->expected_at - world->clock : 0;
}
