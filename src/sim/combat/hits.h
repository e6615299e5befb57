// Sweeps the hitboxes of running attacks and of hazards.
#pragma once

#include "sim/world/world.h"

// Notes whom each danger box covers, gathers the blows that land, launches shots, and counts who got away.
void hits_gather(World *world);

// Between ticks: gives an attack that is in its climax a last tick at once.
void hits_conclude(World *world, int slot);

typedef enum { STRIKE_FELL, STRIKE_SPENT, STRIKE_EVADED } Strike;

// Between ticks: the game has seen the attack touch the victim. While the action runs it strikes only once.
Strike hits_report(World *world, int attacker, int victim, int action);
