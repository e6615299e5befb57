// Plain data as Lua tables.
#pragma once

#include "base/data.h"
#include "script/sandbox/state.h"

// Pushes the record, with its details. A null is left out. A dictionary also lists its keys, in their order.
void push_data(lua_State *L, const Data *data);
// A whole number goes as an integer, so that 90 health prints as 90.
void push_number(lua_State *L, double value);
