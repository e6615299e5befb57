#include "script/bindings/arguments.h"

#include <stdio.h>

#include "base/spelling.h"
#include "script/sandbox/blame.h"
#include "script/stdlib/libraries.h"
#include "sim/world/specs.h"

const char *describe_value(lua_State *L, int index) {
    index = lua_absindex(L, index);
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return lua_pushliteral(L, "nil");
    case LUA_TSTRING: return lua_pushfstring(L, "the string \"%s\"", name_from(lua_tostring(L, index)).text);
    case LUA_TNUMBER:
        return isnan(lua_tonumber(L, index)) ? lua_pushliteral(L, "NaN") : luaL_tolstring(L, index, NULL);
    case LUA_TBOOLEAN: return luaL_tolstring(L, index, NULL);
    default:
        if (luaL_callmeta(L, index, "__tostring") && lua_isstring(L, -1)) return lua_tostring(L, -1);
        return lua_pushfstring(L, "a %s", luaL_typename(L, index));
    }
}

void refuse_value(lua_State *L, int index, const char *what, const char *wanted) {
    blame_raise(L, "%s must be %s, not %s", what, wanted, describe_value(L, index));
}

void refuse_name(lua_State *L, const char *what, const char *typed, const char *const names[]) {
    Spelling spelling = spelling_of(typed);
    luaL_Buffer known;
    luaL_buffinit(L, &known);
    for (int i = 0; names[i]; i++) {
        spelling_offer(&spelling, names[i]);
        luaL_addstring(&known, i > 0 ? ", " : "");
        luaL_addstring(&known, names[i]);
    }
    luaL_pushresult(&known);
    if (spelling_is_close(&spelling))
        blame_raise(L, "unknown %s '%s'; did you mean '%s'?", what, typed, spelling.nearest);
    blame_raise(L, "unknown %s '%s'; use one of: %s", what, typed, lua_tostring(L, -1));
}

double check_number(lua_State *L, int index, const char *what, double low, double high) {
    if (lua_type(L, index) != LUA_TNUMBER) refuse_value(L, index, what, "a number");
    double value = lua_tonumber(L, index);
    if (value >= low && value <= high) return value;
    char wanted[96];
    if (isinf(high))
        snprintf(wanted, sizeof wanted, "a number, %.14g or more", low);
    else
        snprintf(wanted, sizeof wanted, "a number from %.14g to %.14g", low, high);
    refuse_value(L, index, what, wanted);
}

double optional_number(lua_State *L, int index, const char *what, double low, double high, double fallback) {
    return lua_isnoneornil(L, index) ? fallback : check_number(L, index, what, low, high);
}

double check_coordinate(lua_State *L, int index, const char *what) {
    return check_number(L, index, what, -WORLD_EXTENT, WORLD_EXTENT);
}

Vec2 check_point(lua_State *L, int index) {
    int type = lua_type(L, index);
    if (type == LUA_TTABLE || type == LUA_TUSERDATA)
        blame_raise(L, "x must be a number, not %s; give x and y apart, as in (place.x, place.y)",
                    describe_value(L, index));
    double x = check_coordinate(L, index, "x");
    return vec(x, check_coordinate(L, index + 1, "y"));
}

Vec2 check_point_table(lua_State *L, int index, const char *what) {
    if (!lua_istable(L, index)) refuse_value(L, index, what, "a point such as { x = 1, y = 2 }");
    lua_getfield(L, index, "x");
    lua_getfield(L, index, "y");
    return check_point(L, lua_gettop(L) - 1);
}

const char *check_name(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TSTRING) refuse_value(L, index, what, "a string");
    size_t length = 0;
    const char *name = lua_tolstring(L, index, &length);
    if (length == 0 || length > NAME_LIMIT || strlen(name) != length)
        blame_raise(L, "%s must be text of 1 to %d bytes", what, NAME_LIMIT);
    return name;
}

uint32_t check_color(lua_State *L, int index, const char *what) {
    const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[digits + 1])
        refuse_value(L, index, what, "\"#rrggbb\" or \"#rrggbbaa\"");
    uint32_t bits = (uint32_t)strtoul(text + 1, NULL, 16);
    return digits == 6 ? bits << 8U | 0xffU : bits;
}

static int place_in(const char *const names[], const char *name) {
    for (int i = 0; names[i]; i++)
        if (*names[i] == *name && strcmp(names[i], name) == 0) return i;
    return -1;
}

int check_choice(lua_State *L, int index, const char *what, const char *const names[]) {
    if (lua_type(L, index) != LUA_TSTRING) refuse_value(L, index, what, "a string");
    int place = place_in(names, lua_tostring(L, index));
    if (place < 0) refuse_name(L, what, lua_tostring(L, index), names);
    return place;
}

// Copies each value to its name's place from `first` on. Of several unknown keys it names the first in byte
// order, since lua_next's own order varies.
static void spread_options(lua_State *L, int index, const char *what, const char *const names[], int first) {
    const char *unknown = NULL;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            blame_raise(L, "every %s needs a name, as in { %s = ... }; is there a comma for a decimal point?",
                        what, names[0]);
        const char *key = lua_tostring(L, -2);
        int place = place_in(names, key);
        if (place >= 0) lua_copy(L, -1, first + place);
        if (place < 0 && (!unknown || strcmp(key, unknown) < 0)) unknown = key;
    }
    if (unknown) refuse_name(L, what, unknown, names);
}

bool is_marker(lua_State *L, int index) {
    if (!lua_istable(L, index)) return false;
    lua_pushliteral(L, "properties");
    bool has_properties = lua_rawget(L, index) == LUA_TTABLE;
    lua_pop(L, 1);
    return has_properties;
}

int check_options(lua_State *L, int index, const char *what, const char *const names[]) {
    int type = lua_type(L, index), first = int_max(index, lua_gettop(L)) + 1, count = 0;
    if (type > LUA_TNIL && type != LUA_TTABLE)
        blame_raise(L, "expected a table of %ss, as in { %s = ... }, not %s", what, names[0],
                    describe_value(L, index));
    while (names[count])
        count++;
    lua_settop(L, first + count - 1);
    if (type != LUA_TTABLE) return first;
    library_see_through(L, index);
    spread_options(L, index, what, names, first);
    return first;
}

void set_number(lua_State *L, const char *field, double value) {
    push_number(L, value);
    lua_setfield(L, -2, field);
}

void set_string(lua_State *L, const char *field, const char *value) {
    lua_pushstring(L, value);
    lua_setfield(L, -2, field);
}

void push_point(lua_State *L, Vec2 point) {
    lua_createtable(L, 0, 2);
    set_number(L, "x", point.x);
    set_number(L, "y", point.y);
}
