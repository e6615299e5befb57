#include "script/sandbox/state.h"

void sandbox_register(lua_State *L, const luaL_Reg *functions) {
    lua_pushnil(L);
    luaL_setfuncs(L, functions, 1);
}

void sandbox_extend_core(lua_State *L, const luaL_Reg *functions) {
    push_slot(L, SLOT_INTERNALS);
    lua_getfield(L, -1, "core");
    sandbox_register(L, functions);
    lua_pop(L, 2);
}

void library_wrap(lua_State *L, const char *name, lua_CFunction wrapper) {
    lua_getfield(L, -1, name);
    lua_pushcclosure(L, wrapper, 1);
    lua_setfield(L, -2, name);
}
