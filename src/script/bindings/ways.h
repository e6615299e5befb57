// Asking the way. The world answers by its walls, and an agent also by the hazards that it knows of.
#pragma once

#include "script/bindings/handles.h"

// Whether a body fits at the place, with a straight way to the centre. `slot` is -1 to go by the walls alone.
bool has_room_by(const World *world, int slot, Vec2 centre, Vec2 place, double radius);
// Whether its body could go there in a straight line.
bool can_walk_straight(const World *world, const Handle *self, Vec2 to);
