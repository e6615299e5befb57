// Turns sources into Lua functions, for lua/spar/internal/loader/modules.lua.
#pragma once

#include "script/sandbox/sandbox.h"

// Pushes the chunk of an internal module, always spar's own copy.
void loading_push_internal(lua_State *L, const char *name);
// Adds to "core".
void loading_open(lua_State *L);
