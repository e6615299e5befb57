// The second half of moving: every living disc takes its `wish` and its knockback, as far as walls and other
// discs allow. It does not ask where a wish came from.
#pragma once

#include "sim/world/world.h"

void motion_resolve_steps(World *world);
