#include "script/stdlib/libraries.h"

#include <lualib.h>

#include "script/sandbox/blame.h"
#include "script/sandbox/limits.h"

typedef struct {
    const char *name;
    lua_CFunction open;
    const char *kept; // between spaces
} Library;

// Named one by one, so that what a build of Lua adds does not get in.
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
    if (lua_istable(L, 2) && has_raw_field(L, 2, "__gc"))
        blame_raise(L, "__gc is not available: when garbage is collected differs from run to run");
    return library_call_original(L);
}

static bool is_called_by_internal(lua_State *L) {
    lua_Debug frame;
    return lua_getstack(L, 1, &frame) && lua_getinfo(L, "S", &frame) &&
           project_is_internal(sandbox_of(L)->host.project, frame.source + 1);
}

// Upvalues: the scripts' `string`, and the internal modules'. What scripts change in theirs is theirs alone.
static int find_string_method(lua_State *L) {
    for (int table = 1; table <= 2; table++) {
        lua_pushvalue(L, 2);
        lua_rawget(L, lua_upvalueindex(table));
    }
    if (lua_tocfunction(L, 3) && lua_tocfunction(L, 3) == lua_tocfunction(L, 4)) return 1;
    if (is_called_by_internal(L)) return 1;
    lua_pushvalue(L, 2);
    lua_gettable(L, lua_upvalueindex(1));
    return 1;
}

static int refuse_string_metamethod(lua_State *L) {
    blame_raise(L, "the metatable of strings cannot be changed; add functions to the table `string` instead");
}

// Pushes what getmetatable gives for a string, given the `string` at `index`.
static void push_metatable_stand_in(lua_State *L, int index) {
    for (int i = 0; i < 3; i++)
        lua_newtable(L);
    lua_pushvalue(L, index);
    lua_setfield(L, -2, "__index");
    lua_setfield(L, -2, "__index");
    sandbox_register(L, (const luaL_Reg[]){{"__newindex", refuse_string_metamethod}, {NULL, NULL}});
    lua_setmetatable(L, -2);
}

// ("x"):format() must reach the replacements too, and never string.dump.
static void give_strings_methods(lua_State *L) {
    int internal = lua_gettop(L), scripts = internal - 1;
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_getfield(L, scripts, "string");
    push_metatable_stand_in(L, lua_gettop(L));
    lua_setfield(L, -3, "__metatable");
    lua_getfield(L, internal, "string");
    lua_pushcclosure(L, find_string_method, 2);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 2);
}

static void push_globals(lua_State *L) {
    lua_newtable(L);
    copy_library(L, &LIBRARIES[0]);
    for (int i = 1; i < COUNT_OF(LIBRARIES); i++) {
        lua_newtable(L);
        copy_library(L, &LIBRARIES[i]);
        lua_setfield(L, -2, LIBRARIES[i].name);
    }
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "_G");
    library_wrap(L, "setmetatable", guarded_setmetatable);
    library_views_open(L);
    library_order_open(L);
    library_sort_open(L);
    library_loops_open(L);
    library_math_open(L);
    library_text_open(L);
    limits_guard_globals(L);
}

void libraries_push_globals(lua_State *L) {
    push_globals(L);
    push_globals(L);
    give_strings_methods(L);
}
