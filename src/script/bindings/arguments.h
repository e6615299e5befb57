// Checks what scripts pass to C, with errors in a designer's terms. `what` names the argument in them.
#pragma once

#include "script/sandbox/sandbox.h"
#include "script/sandbox/tables.h"

// Shorter than a Name, which leaves room for the ".stunned" of a team's metric.
enum { NAME_LIMIT = 64 };

#define SECONDS_MOST 1e9
#define AMOUNT_MOST 1e15

// Describes the value for a message, such as `the string "3"`. Pushes that text.
const char *describe_value(lua_State *L, int index);
_Noreturn void refuse_value(lua_State *L, int index, const char *what, const char *wanted);
// `names` ends with NULL.
_Noreturn void refuse_name(lua_State *L, const char *what, const char *typed, const char *const names[]);

// Never NaN, and never a string that looks like a number.
double check_number(lua_State *L, int index, const char *what, double low, double high);
double optional_number(lua_State *L, int index, const char *what, double low, double high, double fallback);
double check_coordinate(lua_State *L, int index, const char *what);
// x at `index`, and y after it.
Vec2 check_point(lua_State *L, int index);
// A table with x and y. Pushes both.
Vec2 check_point_table(lua_State *L, int index, const char *what);
const char *check_name(lua_State *L, int index, const char *what);
// "#rrggbb" or "#rrggbbaa", as 0xRRGGBBAA.
uint32_t check_color(lua_State *L, int index, const char *what);
// The place of the string in `names`.
int check_choice(lua_State *L, int index, const char *what, const char *const names[]);

// Pushes the value of each of `names` in a table that may be left out, and has no other keys. Returns the
// index of the first.
int check_options(lua_State *L, int index, const char *what, const char *const names[]);

void set_number(lua_State *L, const char *field, double value);
void set_string(lua_State *L, const char *field, const char *value);
// Pushes {x =, y =}.
void push_point(lua_State *L, Vec2 point);
// One of the map's, which may stand where options give a place.
bool is_marker(lua_State *L, int index);
