// The recording of a game's world, if it has one. A recording that cannot be written ends, and the game goes
// on.
#pragma once

#include "library/guest.h"

// For the world's present match. False, with the world's fault, if the file cannot be written.
bool recordings_begin(SparWorld *world);
void recordings_add_step(SparWorld *world);
// For when no step may come for a while.
void recordings_flush(SparWorld *world);
void recordings_end(SparWorld *world);
