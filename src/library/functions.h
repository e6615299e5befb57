// The functions that a game has defined for its scripts.
#pragma once

#include "library/guest.h"

// As ScriptOptions.ask_game, for a SparWorld.
GameAnswer functions_ask(void *context, const World *fight, const char *name, Value arguments);
