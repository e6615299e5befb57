// Sweeps the hitboxes of running attacks and of hazards.
#pragma once

#include "sim/world/world.h"

// Notes whom each danger box covers, gathers the blows that land, launches shots, and counts who got away.
void hits_gather(World *world);
