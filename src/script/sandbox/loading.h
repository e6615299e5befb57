// Turns sources into Lua functions, for lua/spar/internal/loader/modules.lua.
#pragma once

#include "script/sandbox/state.h"

// Pushes a module of lua/spar/internal, which scripts cannot require. "core" is the table of C functions.
void sandbox_import(lua_State *L, const char *name);
// Adds to "core".
void loading_open(lua_State *L);
