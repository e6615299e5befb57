// The part of Lua's standard library that scripts get, with everything that varies between runs replaced.
#pragma once

#include "script/sandbox/state.h"

// Pushes two fresh tables of globals: the scripts', and then the internal modules'.
void libraries_push_globals(lua_State *L);

// Each of these changes the globals on top.
void library_views_open(lua_State *L);
void library_order_open(lua_State *L);
void library_sort_open(lua_State *L);
void library_loops_open(lua_State *L);
void library_math_open(lua_State *L);
void library_text_open(lua_State *L);

// The stream behind math.random, to draw from.
Random *library_stream(lua_State *L);

// If the table at `index` is a read-only view, replaces it with the table that it shows.
void library_see_through(lua_State *L, int index);
// Pushes a function that gives the next key and value of the table at that absolute index, as `pairs` does.
void library_push_visitor(lua_State *L, int table);
// An object's place in the order in which they were made.
uint64_t library_serial_at(lua_State *L, int index);
