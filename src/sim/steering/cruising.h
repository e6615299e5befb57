// When an agent may cruise, which world/cruise.h explains.
#pragma once

#include "sim/world/cruise.h"

// Whether it has no action, stun, knockback, jump, anchor or hazard for a phase to look after.
bool cruise_is_allowed(const World *world, int slot);
// For an agent that has just chosen its step in full: starts a cruise, if its next steps will be like this
// one.
void cruise_consider(World *world, int slot);
