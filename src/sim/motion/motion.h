// The motion phase: every living disc takes its step, as far as walls and other discs allow.
#pragma once

#include "sim/world/world.h"

void motion_advance(World *world);
