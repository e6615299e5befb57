// A group that is sent to one point cannot all stand on it.
#pragma once

#include "sim/world/world.h"

// Whether a walker has got as near to its goal as the others there allow.
bool gathering_has_joined(World *world, int slot);

// Each asks only now and then. If all stopped at once, a column would stop as a column, and not close up.
static inline bool gathering_is_due(const World *world, int slot) {
    enum { TICKS_APART = 64, SCATTER = 39 }; // SCATTER is their golden section, so neighbours ask far apart
    return (agent_at(world, slot)->id * SCATTER + (uint32_t)world->tick) % TICKS_APART == 0;
}
