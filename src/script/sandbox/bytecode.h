// Telling whether two Lua functions have the same code, wherever they stand in a file and however it is laid
// out.
#pragma once

#include "script/sandbox/state.h"

// Adds `code_hashes` to the internal module "core".
void bytecode_open(lua_State *L);
