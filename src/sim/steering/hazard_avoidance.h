// Keeping out of hazards. Routes know only of walls, so an agent veers off as it meets one.
#pragma once

#include "sim/world/world.h"

// Has those near a hazard see it, and mind their next step if their brains avoid hazards.
void hazard_warn_agents(World *world);
// Whether it would be clear, at that point, of every hazard that it knows of.
bool hazard_is_safe_at(const World *world, int slot, Vec2 point);
// The direction to take in place of `wanted`, which is no longer than 1: out of a hazard, or round one. It is
// zero if there is no way round, or if the hazard covers `goal`, which may be NULL.
Vec2 hazard_detour(const World *world, int slot, Vec2 wanted, const Vec2 *goal);
