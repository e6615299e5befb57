// A stable `table.sort`. Lua's own picks its pivots by the clock, so ties fall differently from run to run.
#include "script/sandbox/limits.h"
#include "script/stdlib/libraries.h"

// Places on the stack. The two working tables change places after each pass.
enum { LIST = 1, BEFORE, FROM, TO };

static bool goes_before(lua_State *L, int a, int b) {
    if (lua_isnil(L, BEFORE)) return lua_compare(L, a, b, LUA_OPLT);
    lua_pushvalue(L, BEFORE);
    lua_pushvalue(L, a);
    lua_pushvalue(L, b);
    lua_call(L, 2, 1);
    bool before = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return before;
}

static void merge(lua_State *L, int start, int middle, int end) {
    int left = start, right = middle;
    for (int place = start; place < end; place++) {
        limits_check(L);
        lua_rawgeti(L, FROM, left);
        lua_rawgeti(L, FROM, right);
        bool take_right = left == middle || (right < end && goes_before(L, TO + 2, TO + 1));
        if (!take_right) lua_pop(L, 1);
        lua_rawseti(L, TO, place);
        lua_settop(L, TO);
        ++*(take_right ? &right : &left);
    }
}

static int stable_sort(lua_State *L) {
    luaL_checktype(L, LIST, LUA_TTABLE);
    if (!lua_isnoneornil(L, BEFORE)) luaL_checktype(L, BEFORE, LUA_TFUNCTION);
    lua_Integer length = luaL_len(L, LIST);
    luaL_argcheck(L, length < INT32_MAX / 4, LIST, "list too long");
    int count = length > 0 ? (int)length : 0;
    lua_settop(L, BEFORE);
    lua_createtable(L, count, 0);
    lua_createtable(L, count, 0);
    for (int i = 1; i <= count; i++) {
        lua_geti(L, LIST, i);
        lua_rawseti(L, FROM, i);
    }
    for (int run = 1; run < count; run *= 2) {
        for (int start = 1; start <= count; start += 2 * run)
            merge(L, start, int_min(start + run, count + 1), int_min(start + 2 * run, count + 1));
        lua_insert(L, FROM);
    }
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, FROM, i);
        lua_seti(L, LIST, i);
    }
    return 0;
}

void library_sort_open(lua_State *L) {
    lua_getfield(L, -1, "table");
    sandbox_register(L, (const luaL_Reg[]){{"sort", stable_sort}, {NULL, NULL}});
    lua_pop(L, 1);
}
