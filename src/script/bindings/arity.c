#include "script/bindings/arity.h"

#include "script/bindings/arguments.h"
#include "script/sandbox/blame.h"

static bool only_passes_on(const lua_Debug *frame) {
    return *frame->what == 'C' && frame->name &&
           (strcmp(frame->name, "pcall") == 0 || strcmp(frame->name, "xpcall") == 0);
}

// Other people's libraries call back as spar does, with arguments of their own choosing.
static bool is_called_by_designer(lua_State *L) {
    const Project *project = sandbox_of(L)->host.project;
    lua_Debug frame;
    for (int level = 1; lua_getstack(L, level, &frame) && lua_getinfo(L, "Sn", &frame); level++) {
        if (only_passes_on(&frame)) continue;
        const char *file = frame.source + 1;
        return *frame.what != 'C' && !project_is_library(project, file) &&
               !project_is_vendored(project, file);
    }
    return false;
}

void arity_refuse_surplus(lua_State *L, const char *name, int most) {
    int surplus = most + 1;
    while (surplus <= lua_gettop(L) && lua_isnil(L, surplus))
        surplus++;
    if (surplus > lua_gettop(L) || !is_called_by_designer(L)) return;
    const char *value = describe_value(L, surplus);
    most -= strchr(name, ':') != NULL;
    if (most == 0) blame_raise(L, "%s takes no arguments, but was given %s", name, value);
    blame_raise(L, "%s takes %d argument%s, but was also given %s", name, most, most == 1 ? "" : "s", value);
}

static int all_results(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    return lua_gettop(L);
}

// A Lua function here could not tell who had made a tail call to it. Upvalues: as core_checked's arguments.
static int call_checked(lua_State *L) {
    int most = (int)lua_tointeger(L, lua_upvalueindex(3));
    if (lua_gettop(L) > most) arity_refuse_surplus(L, lua_tostring(L, lua_upvalueindex(2)), most);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, all_results);
    return all_results(L, LUA_OK, 0);
}

// A function, its name, and the most arguments that it takes.
static int core_checked(lua_State *L) {
    lua_settop(L, 3);
    lua_pushcclosure(L, call_checked, 3);
    return 1;
}

// nil for a function that takes any number, or is written in C.
static int core_arity(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    lua_Debug function;
    lua_getinfo(L, ">u", &function);
    lua_pushinteger(L, function.nparams);
    if (function.isvararg) lua_pushnil(L);
    return 1;
}

void bind_arity(lua_State *L) {
    sandbox_extend_core(L,
                        (const luaL_Reg[]){{"checked", core_checked}, {"arity", core_arity}, {NULL, NULL}});
}
