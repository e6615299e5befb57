// Minding the next step near a hazard, whatever the agent's route or action would have it do.
#pragma once

#include "sim/steering/known_hazards.h"

// Has those near a hazard see it, and mind their next step if their brains avoid hazards.
void hazard_warn_agents(World *world);
// The one that it would meet within the next step or so along the unit vector `way`, going no further than
// `length`. NULL if there is none.
const Hazard *hazard_ahead(const World *world, int slot, Vec2 way, double length);
// The direction to take in place of `wanted`, which is no longer than 1: out of a hazard, or past one that
// lies within `length`. It is zero if there is none.
Vec2 hazard_veer(const World *world, int slot, Vec2 wanted, double length);
