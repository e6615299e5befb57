// Read-only views of tables, as the standard library treats them.
#include "script/sandbox/blame.h"
#include "script/stdlib/libraries.h"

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

void library_views_open(lua_State *L) {
    library_wrap(L, "rawset", guarded_rawset);
}
