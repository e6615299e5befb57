// The core's part of a tick. The scripts have theirs before it (the scenario and the brains) and in the
// middle (the hooks).
#pragma once

#include "sim/world/world.h"

// Between the brains and the hooks.
void world_simulate(World *world);
// After the hooks.
void world_end_tick(World *world);
