// Asking the way. The world answers by its walls, and an agent also by the hazards that it knows of.
#pragma once

#include "script/bindings/handles.h"

// Whether its body could go there in a straight line.
bool can_walk_straight(const World *world, const Handle *self, Vec2 to);
