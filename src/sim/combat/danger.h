// Noticing the danger boxes of attacks that are still starting up.
#pragma once

#include "sim/world/world.h"

// Gives each agent the soonest attack that has covered it for as long as it takes to notice.
void danger_notice(World *world);
// NULL if the agent has noticed none, or its attacker has since broken off.
const Danger *danger_of(const World *world, int slot);
