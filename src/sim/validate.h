// What must hold of the world between ticks. With SPAR_VALIDATE, as in the sanitizer build, every tick is
// checked.
#pragma once

#include "sim/world/world.h"

typedef struct {
    const char *rule; // the first that is broken, in words; NULL if all hold
    int slot;         // the agent that breaks it, or -1
} Breach;

// It tries out agents' next steps and then puts them back, so the fight goes on as it would have.
Breach world_validate(World *world);
// Only the rule that an agent's cruise breaks, or NULL.
const char *validate_cruise(World *world, int slot);
