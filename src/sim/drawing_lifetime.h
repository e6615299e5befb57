// How long the scripts' drawings stay.
#pragma once

#include "sim/minds.h"

// Beyond DRAWING_LIMIT it is left out, and this returns false.
bool drawings_add(World *world, const Drawing *drawing);
void drawings_erase_group(World *world, uint64_t group);
// Erases what these agents drew when they last thought.
void drawings_erase_thoughts(World *world, const Thinkers *thinkers);
// As a tick begins, so that what was drawn in the last has been seen.
void drawings_expire(World *world);
