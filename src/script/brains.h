// The brains phase: one call of `think` for each agent that has something to decide.
#pragma once

#include "script/sandbox/state.h"

// Runs under sandbox_call.
int run_brains(lua_State *L);
