// Bodies that have no room to part, as in an overfull room. Pushing each pair fully apart only throws them
// about, so they are eased towards where the pressure from all sides is equal.
#pragma once

#include "sim/world/world.h"

// Moves the pairs with a crushed body from the tick's `pairs` to its `crushed_pairs`.
void crush_set_aside(World *world);
// One round for those pairs.
void crush_ease(Scratch *scratch);
// Adds those pairs to the touches that end at `end`, and returns the new end.
Touch *crush_list_touches(const Scratch *scratch, Touch *end);
// Finds out, now and then, who is crushed.
void crush_review(World *world, const Touch *touches, const Touch *end);
bool crush_is_due_for_review(const World *world);
