// The events of the last step, for the game to read.
#pragma once

#include "library/guest.h"

// As MatchOptions.observe, for a SparWorld.
void events_keep(void *observer, const World *fight);
