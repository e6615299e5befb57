// The first half of moving: each agent chooses the step that it would take with nothing in the way. This
// turns agents, but moves nobody; motion/motion.h does that.
#pragma once

#include "sim/world/world.h"

// Sets the `Disc.wish` of each of the living, and lists those who are attended to on this tick.
void intent_choose_steps(World *world);
// The same for one agent, by its cruise if it has one that still serves. Only its own parts change.
void intent_choose_step(World *world, int slot);
