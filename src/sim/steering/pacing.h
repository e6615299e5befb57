// Walking as people do, for a body with a time gap: it looks ahead, picks a way between the others, and goes
// no faster than leaves it that many seconds behind whoever is in front.
#pragma once

#include "sim/world/world.h"

// Bends the unit vector `direction`, and returns the stride to take along it.
double pacing_adjust(World *world, int slot, Vec2 *direction, double stride);
// Until this tick it will go straight on at full stride.
Tick pacing_free_until(const World *world, int slot, double stride);
// Whether those ahead keep it to a shuffle.
bool pacing_is_queueing(const World *world, int slot);
