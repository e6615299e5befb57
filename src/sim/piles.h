// Scores of agents on one spot, where a script has just put them. The solver would take many seconds to
// spread them, and meanwhile each would be everyone's neighbour.
#pragma once

#include "sim/world/world.h"

// Before anyone thinks.
void piles_spread(World *world);
