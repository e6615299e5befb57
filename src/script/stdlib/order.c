// `pairs` and `next` in a fixed order: booleans, numbers, strings, then other keys as they were created.
#include "script/stdlib/libraries.h"

typedef enum { RANK_BOOLEAN, RANK_NUMBER, RANK_STRING, RANK_OBJECT } Rank;

typedef struct {
    Rank rank;
    int place;         // in the unsorted snapshot
    double number;     // decides among numbers first,
    lua_Integer whole; // and this among integers too large for it, booleans and objects
    const char *bytes;
    size_t length;
} Key;

uint64_t library_serial_at(lua_State *L, int index) {
    const Arena *arena = sandbox_of(L)->arena;
    switch (lua_type(L, index)) {
    case LUA_TUSERDATA: return ((const ObjectHeader *)lua_touserdata(L, index))->serial;
    case LUA_TTHREAD: return arena_serial_of(arena, lua_getextraspace(lua_tothread(L, index)));
    default: return arena_serial_of(arena, lua_topointer(L, index));
    }
}

static Key key_at(lua_State *L, int index) {
    Key key = {.rank = RANK_OBJECT};
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN: return (Key){.rank = RANK_BOOLEAN, .whole = lua_toboolean(L, index)};
    case LUA_TNUMBER:
        return (Key){.rank = RANK_NUMBER, .number = lua_tonumber(L, index), .whole = lua_tointeger(L, index)};
    case LUA_TSTRING:
        key.rank = RANK_STRING;
        key.bytes = lua_tolstring(L, index, &key.length);
        return key;
    default: key.whole = (lua_Integer)library_serial_at(L, index); return key;
    }
}

static int compare_keys(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->rank == RANK_STRING) {
        int order = memcmp(a->bytes, b->bytes, a->length < b->length ? a->length : b->length);
        return order != 0 ? order : (a->length > b->length) - (a->length < b->length);
    }
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    return (a->whole > b->whole) - (a->whole < b->whole);
}

// Looks at every key, so a loop over it is quadratic; `pairs` is not.
static int ordered_next(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    library_see_through(L, 1);
    lua_settop(L, 2);
    bool from_start = lua_isnil(L, 2);
    Key previous = from_start ? (Key){0} : key_at(L, 2), least = {0};
    lua_pushnil(L);
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        Key key = key_at(L, -2);
        if (!from_start && compare_keys(&key, &previous) <= 0) continue;
        if (!lua_isnil(L, 3) && compare_keys(&key, &least) >= 0) continue;
        least = key;
        lua_copy(L, -2, 3);
    }
    if (lua_isnil(L, 3)) return 1;
    lua_pushvalue(L, 3);
    lua_rawget(L, 1);
    return 2;
}

// Whether the iterator is called as a `for` calls it: with its table, and the key that it gave last.
static bool is_asked_in_turn(lua_State *L, const Key *order) {
    if (!lua_istable(L, 1)) return true;
    lua_settop(L, 2);
    if (!lua_rawequal(L, 1, lua_upvalueindex(1))) library_see_through(L, 1);
    lua_Integer visited = lua_tointeger(L, lua_upvalueindex(4));
    lua_rawgeti(L, lua_upvalueindex(2), visited > 0 ? order[visited - 1].place : 0);
    return lua_rawequal(L, 1, lua_upvalueindex(1)) && lua_rawequal(L, 2, 3);
}

// Upvalues: the table, its keys unsorted, their sorted order, and how many have been visited.
static int visit_next(lua_State *L) {
    const Key *order = lua_touserdata(L, lua_upvalueindex(3));
    if (!is_asked_in_turn(L, order)) return ordered_next(L);
    lua_Integer count = (lua_Integer)(lua_rawlen(L, lua_upvalueindex(3)) / sizeof *order);
    for (lua_Integer visited = lua_tointeger(L, lua_upvalueindex(4)); visited < count; visited++) {
        lua_rawgeti(L, lua_upvalueindex(2), order[visited].place);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) {
            lua_pushinteger(L, visited + 1);
            lua_replace(L, lua_upvalueindex(4));
            return 2;
        }
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 1;
}

void library_push_visitor(lua_State *L, int table) {
    int count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        count++;
    lua_pushvalue(L, table);
    lua_createtable(L, count, 0);
    Key *order = lua_newuserdatauv(L, (size_t)count * sizeof *order, 0);
    int place = 0;
    for (lua_pushnil(L); place < count && lua_next(L, table); place++) {
        order[place] = key_at(L, -2);
        order[place].place = place + 1;
        lua_copy(L, -2, -1);
        lua_rawseti(L, -4, place + 1);
    }
    if (place == count) lua_pop(L, 1);
    list_sort_items(order, place, sizeof *order, compare_keys);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, visit_next, 4);
}

static int give_three(lua_State *L, int status, lua_KContext context) {
    (void)L, (void)status, (void)context;
    return 3;
}

static int ordered_pairs(lua_State *L) {
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_callk(L, 1, 3, 0, give_three);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    lua_pushvalue(L, 1);
    library_see_through(L, 2);
    library_push_visitor(L, 2);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

void library_order_open(lua_State *L) {
    sandbox_register(L, (const luaL_Reg[]){{"pairs", ordered_pairs}, {"next", ordered_next}, {NULL, NULL}});
}
