#include "script/stdlib/libraries.h"

#include <lualib.h>

#include "script/sandbox/blame.h"
#include "script/sandbox/limits.h"

typedef struct {
    const char *name;
    lua_CFunction open;
    const char *kept; // between spaces
} Library;

// Named one by one, so that what a build of Lua adds, such as Debian's old math.pow, does not get in.
static const Library LIBRARIES[] = {
    {NULL, luaopen_base,
     " assert error getmetatable ipairs pcall rawequal rawget rawlen rawset select setmetatable tonumber "
     "type "
     "xpcall _VERSION "},
    {"coroutine", luaopen_coroutine, " close create isyieldable resume running status yield "},
    {"table", luaopen_table, " concat insert move pack remove unpack "},
    {"string", luaopen_string,
     " byte char find format gmatch gsub len lower match pack packsize rep reverse sub unpack upper "},
    {"utf8", luaopen_utf8, " char charpattern codepoint codes len offset "},
    {"math", luaopen_math,
     " abs ceil deg floor fmod huge max maxinteger min mininteger modf pi rad sqrt tointeger type ult "},
};

// Copies what is kept into the table on top.
static void copy_library(lua_State *L, const Library *library) {
    lua_pushcfunction(L, library->open);
    lua_call(L, 0, 1);
    for (const char *name = library->kept + 1; *name; name += strcspn(name, " ") + 1) {
        lua_pushlstring(L, name, strcspn(name, " "));
        lua_pushvalue(L, -1);
        lua_gettable(L, -3);
        // As a closure it has a serial number, and so a place in the order of `pairs`.
        if (lua_iscfunction(L, -1)) lua_pushcclosure(L, lua_tocfunction(L, -1), 1);
        lua_settable(L, -4);
    }
    lua_pop(L, 1);
}

static bool has_raw_field(lua_State *L, int index, const char *name) {
    lua_pushstring(L, name);
    bool has = lua_rawget(L, index) != LUA_TNIL;
    lua_pop(L, 1);
    return has;
}

static int guarded_setmetatable(lua_State *L) {
    if (lua_istable(L, 2) && (has_raw_field(L, 2, "__gc") || has_raw_field(L, 2, "__mode")))
        blame_raise(L,
                    "__gc and __mode are not available: when garbage is collected differs from run to run");
    return library_call_original(L);
}

static bool is_view(lua_State *L, int index) {
    if (luaL_getmetafield(L, index, "__view") == LUA_TNIL) return false;
    lua_pop(L, 1);
    return true;
}

void library_see_through(lua_State *L, int index) {
    if (!is_view(L, index) || luaL_getmetafield(L, index, "__index") == LUA_TNIL) return;
    if (lua_istable(L, -1))
        lua_replace(L, index);
    else
        lua_pop(L, 1);
}

static int guarded_rawset(lua_State *L) {
    if (is_view(L, 1)) blame_raise(L, "this table is read-only");
    return library_call_original(L);
}

// ("x"):format() must reach the replacements too, and never string.dump.
static void point_strings_at_globals(lua_State *L) {
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_getfield(L, -3, "string");
    lua_setfield(L, -2, "__index");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 2);
}

void libraries_push_globals(lua_State *L) {
    lua_newtable(L);
    copy_library(L, &LIBRARIES[0]);
    for (int i = 1; i < COUNT_OF(LIBRARIES); i++) {
        lua_newtable(L);
        copy_library(L, &LIBRARIES[i]);
        lua_setfield(L, -2, LIBRARIES[i].name);
    }
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "_G");
    library_wrap(L, "setmetatable", "setmetatable", guarded_setmetatable);
    library_wrap(L, "rawset", "rawset", guarded_rawset);
    library_order_open(L);
    library_sort_open(L);
    library_math_open(L);
    library_text_open(L);
    limits_guard_globals(L);
    point_strings_at_globals(L);
}
