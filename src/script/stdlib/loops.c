// Lua's own functions that can loop for as long as their arguments say, where no hook fires.
#include "script/sandbox/blame.h"
#include "script/stdlib/libraries.h"

// Far more than fit into the scripts' memory, and moved within the time limit.
enum { MOVED_MOST = 1 << 25 };

static int move_few(lua_State *L, lua_Integer first, lua_Integer last) {
    if (last > first && (lua_Unsigned)last - (lua_Unsigned)first > MOVED_MOST)
        blame_raise(L, "time limit: moving the items from %I to %I would take too long", first, last);
    return library_call_original(L);
}

static int guarded_move(lua_State *L) {
    return move_few(L, luaL_checkinteger(L, 2), luaL_checkinteger(L, 3));
}

// A position before the first is left for Lua to refuse.
static int shift_few(lua_State *L, bool has_position) {
    lua_Integer position = has_position && lua_type(L, 1) >= LUA_TTABLE ? lua_tointeger(L, 2) : 0;
    return position > 0 ? move_few(L, position, luaL_len(L, 1)) : library_call_original(L);
}

static int guarded_insert(lua_State *L) {
    return shift_few(L, lua_gettop(L) == 3);
}

static int guarded_remove(lua_State *L) {
    return shift_few(L, lua_gettop(L) >= 2);
}

// Anything but nothing, repeated often enough, meets the memory limit.
static int guarded_rep(lua_State *L) {
    size_t length = 0, separator = 0;
    luaL_checklstring(L, 1, &length);
    luaL_checkinteger(L, 2);
    luaL_optlstring(L, 3, "", &separator);
    if (length + separator > 0) return library_call_original(L);
    lua_pushliteral(L, "");
    return 1;
}

// Shows the watchdog the pattern at `index`, for as long as `match` runs.
static int show_pattern(lua_State *L, int index, lua_CFunction match) {
    Watchdog *watchdog = sandbox_of(L)->watchdog;
    const char *outer = atomic_load_explicit(&watchdog->pattern, memory_order_relaxed);
    atomic_store_explicit(&watchdog->pattern, lua_tostring(L, index), memory_order_release);
    int results = match(L);
    atomic_store_explicit(&watchdog->pattern, outer, memory_order_release);
    return results;
}

// One for each, since find_string_method tells functions apart by their addresses.
#define GUARDED(name)                                                                                        \
    static int guarded_##name(lua_State *L) {                                                                \
        return show_pattern(L, 2, library_call_original);                                                    \
    }

GUARDED(find)
GUARDED(match)
GUARDED(gsub)

// Upvalues: those of gmatch's own iterator, of which the pattern is the second, and then that iterator.
static int guarded_iterator(lua_State *L) {
    return show_pattern(L, lua_upvalueindex(2), lua_tocfunction(L, lua_upvalueindex(4)));
}

static int guarded_gmatch(lua_State *L) {
    library_call_original(L);
    int iterator = lua_gettop(L);
    for (int upvalue = 1; upvalue <= 3; upvalue++)
        lua_getupvalue(L, iterator, upvalue);
    lua_pushvalue(L, iterator);
    lua_pushcclosure(L, guarded_iterator, 4);
    return 1;
}

void library_loops_open(lua_State *L) {
    lua_getfield(L, -1, "table");
    library_wrap(L, "move", guarded_move);
    library_wrap(L, "insert", guarded_insert);
    library_wrap(L, "remove", guarded_remove);
    lua_getfield(L, -2, "string");
    library_wrap(L, "rep", guarded_rep);
    library_wrap(L, "find", guarded_find);
    library_wrap(L, "match", guarded_match);
    library_wrap(L, "gsub", guarded_gsub);
    library_wrap(L, "gmatch", guarded_gmatch);
    lua_pop(L, 2);
}
