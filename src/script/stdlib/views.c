// Read-only views of tables, as the standard library treats them.
#include "script/sandbox/blame.h"
#include "script/stdlib/libraries.h"

static bool is_view(lua_State *L, int index) {
    if (luaL_getmetafield(L, index, "__view") == LUA_TNIL) return false;
    lua_pop(L, 1);
    return true;
}

void library_see_through(lua_State *L, int index) {
    if (!lua_getmetatable(L, index)) return;
    lua_pushliteral(L, "__view");
    bool has_mark = lua_rawget(L, -2) != LUA_TNIL;
    lua_pushliteral(L, "__index");
    if (lua_rawget(L, -3) == LUA_TTABLE && has_mark) lua_copy(L, -1, index);
    lua_pop(L, 3);
}

static int guarded_rawset(lua_State *L) {
    if (is_view(L, 1)) blame_raise(L, "this table is read-only");
    return library_call_original(L);
}

void library_views_open(lua_State *L) {
    library_wrap(L, "rawset", guarded_rawset);
}
