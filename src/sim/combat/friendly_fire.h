// Whether an attack would hurt the side that makes it.
#pragma once

#include "sim/world/world.h"

// An ally that the action would hurt if it were aimed at the target now and nobody moved, or -1. With a blast
// that lies away from the body, it may be the agent itself.
int friendly_fire_victim(World *world, int slot, int action, int target);
