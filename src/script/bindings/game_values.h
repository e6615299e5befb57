// Lua's values as a game gets them, and the game's as Lua does. Tables are copied.
#pragma once

#include "script/bindings/binding.h"

void push_game_value(lua_State *L, const Value *value);
// It leaves out a table's entries. Its text is Lua's own.
Value game_value_at(lua_State *L, int index);
// The table at `index`, with its entries, which last until the next. What cannot pass is an error that
// starts with `whose`, or if that is NULL is left out.
Value game_table_at(lua_State *L, int index, const char *whose);
