// Ending a phase before its time, as a game's animation does.
#pragma once

#include "sim/world/world.h"

// Between ticks, for an agent that runs an action. The later phases keep their lengths.
void phase_end_now(World *world, int slot);
