// The recording of a game's world, if it has one. A recording that cannot be written ends, and the game goes
// on.
#pragma once

#include "library/guest.h"

void recordings_add_step(SparWorld *world);
// For when no step may come for a while.
void recordings_flush(SparWorld *world);
void recordings_end(SparWorld *world);
