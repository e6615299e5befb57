// Lua's values as bytes and back again, however their tables refer to each other. Whatever is not data goes
// by a number, which the caller gives it. docs/reference/formats/saves.md has the encoding.
#include "base/wire.h"
#include "script/bindings/binding.h"
#include "script/sandbox/blame.h"
#include "script/sandbox/limits.h"
#include "script/stdlib/libraries.h"

// A value starts with a count, whose lowest bits are one of these.
typedef enum { TAG_OTHER, TAG_NATURAL, TAG_NEW_STRING, TAG_OLD_STRING, TAG_TABLE, TAG_NAME } Tag;
enum { TAG_BITS = 3 };
enum { OTHER_NIL, OTHER_FALSE, OTHER_TRUE, OTHER_FLOAT, OTHER_INTEGER };

static lua_Integer code_of(Tag tag, uint64_t rest) {
    return (lua_Integer)(rest << TAG_BITS | tag);
}

// The stack of core_pack.
enum { ROOTS = 1, REFER, SPECIAL, CODES, TABLES, CLASSES, PARENTS, KEYS, TABLE, VISITOR, KEY, ENTRY };

typedef struct {
    Text *out;
    int strings, tables;
    int present; // the table that is being written, or minus the root
} Packer;

static void put_number(lua_State *L, Text *out, int index) {
    lua_Integer whole = lua_tointeger(L, index);
    if (!lua_isinteger(L, index)) {
        wire_put_count(out, (uint64_t)code_of(TAG_OTHER, OTHER_FLOAT));
        // Processors differ in the bits of the NaN that they make.
        wire_put_double(out, isnan(lua_tonumber(L, index)) ? NAN : lua_tonumber(L, index));
    } else if (whole >= 0 && whole <= UINT32_MAX) {
        wire_put_count(out, (uint64_t)code_of(TAG_NATURAL, (uint64_t)whole));
    } else {
        wire_put_count(out, (uint64_t)code_of(TAG_OTHER, OTHER_INTEGER));
        wire_put_signed(out, whole);
    }
}

// With its class, or nil, on top.
static lua_Integer queue_table(lua_State *L, Packer *packer, int index) {
    lua_rawseti(L, CLASSES, ++packer->tables);
    lua_pushvalue(L, index);
    lua_rawseti(L, TABLES, packer->tables);
    lua_pushinteger(L, packer->present);
    lua_rawseti(L, PARENTS, packer->tables);
    lua_pushvalue(L, KEY);
    lua_rawseti(L, KEYS, packer->tables);
    return code_of(TAG_TABLE, (uint64_t)packer->tables);
}

// 0 if it cannot be packed.
static lua_Integer meet_object(lua_State *L, Packer *packer, int index) {
    lua_pushvalue(L, index);
    if (lua_rawget(L, SPECIAL) == LUA_TNIL && lua_istable(L, index) && !lua_getmetatable(L, index))
        return queue_table(L, packer, index);
    lua_pushvalue(L, REFER);
    lua_pushvalue(L, index);
    lua_call(L, 1, 2);
    if (lua_isinteger(L, -2)) return code_of(TAG_NAME, (uint64_t)lua_tointeger(L, -2));
    return lua_toboolean(L, -2) && lua_istable(L, index) ? queue_table(L, packer, index) : 0;
}

static lua_Integer put_new_string(lua_State *L, Packer *packer, int index) {
    size_t length = 0;
    const char *bytes = lua_tolstring(L, index, &length);
    wire_put_count(packer->out, TAG_NEW_STRING);
    wire_put_bytes(packer->out, bytes, length);
    return code_of(TAG_OLD_STRING, (uint64_t)++packer->strings);
}

static bool put_value(lua_State *L, Packer *packer, int index) {
    int type = lua_type(L, index);
    if (type == LUA_TNUMBER) put_number(L, packer->out, index);
    if (type == LUA_TBOOLEAN)
        wire_put_count(packer->out,
                       (uint64_t)code_of(TAG_OTHER, lua_toboolean(L, index) ? OTHER_TRUE : OTHER_FALSE));
    if (type == LUA_TNUMBER || type == LUA_TBOOLEAN) return true;
    lua_pushvalue(L, index);
    bool is_new = lua_rawget(L, CODES) == LUA_TNIL;
    lua_Integer code = !is_new               ? lua_tointeger(L, -1)
                       : type == LUA_TSTRING ? put_new_string(L, packer, index)
                                             : meet_object(L, packer, index);
    if (!is_new || type != LUA_TSTRING) wire_put_count(packer->out, (uint64_t)code);
    if (is_new) {
        lua_pushvalue(L, index);
        lua_pushinteger(L, code);
        lua_rawset(L, CODES);
    }
    lua_settop(L, ENTRY);
    if (code == 0) lua_copy(L, index, ENTRY);
    return code != 0;
}

static bool put_table(lua_State *L, Packer *packer, int number) {
    packer->present = number;
    lua_settop(L, KEYS);
    bool has_class = lua_rawgeti(L, CLASSES, number) != LUA_TNIL;
    wire_put_count(packer->out, has_class ? (uint64_t)code_of(TAG_NAME, (uint64_t)lua_tointeger(L, -1)) : 0);
    lua_rawgeti(L, TABLES, number);
    lua_replace(L, TABLE);
    library_see_through(L, TABLE);
    library_push_visitor(L, TABLE);
    for (; lua_pushvalue(L, VISITOR), lua_call(L, 0, 2), !lua_isnil(L, KEY); lua_settop(L, VISITOR))
        if (!put_value(L, packer, KEY) || !put_value(L, packer, ENTRY)) return false;
    wire_put_count(packer->out, 0);
    limits_restart_clock(sandbox_of(L));
    return true;
}

// No bytes, the value that is to blame, the keys that lead to it from the last to the first, and their root.
static int give_up(lua_State *L, const Packer *packer) {
    lua_pushnil(L);
    lua_pushvalue(L, ENTRY);
    lua_newtable(L);
    lua_Integer at = packer->present;
    for (lua_pushvalue(L, KEY); at > 0; at = lua_tointeger(L, -1), lua_pop(L, 1)) {
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        lua_rawgeti(L, KEYS, at);
        lua_rawgeti(L, PARENTS, at);
    }
    lua_pop(L, 1);
    lua_pushinteger(L, -at);
    return 4;
}

typedef struct {
    uint64_t serial;
    int number;
} Birth;

static int compare_births(const void *first, const void *second) {
    const Birth *a = first, *b = second;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

// `pairs` visits keys that are tables in the order in which they were made, so they are made in it again.
static void put_births(lua_State *L, const Packer *packer) {
    Birth *births = lua_newuserdatauv(L, (size_t)packer->tables * sizeof *births, 0);
    for (int number = 1; number <= packer->tables; number++, lua_pop(L, 1)) {
        lua_rawgeti(L, TABLES, number);
        births[number - 1] = (Birth){library_serial_at(L, -1), number};
    }
    list_sort_items(births, packer->tables, sizeof *births, compare_births);
    wire_put_count(packer->out, (uint64_t)packer->tables);
    for (int i = 0; i < packer->tables; i++)
        wire_put_signed(packer->out, births[i].number - (i > 0 ? births[i - 1].number : 0));
    lua_pop(L, 1);
}

// A list of roots, which may grow meanwhile, a function, and a set of plain tables that are not data. The
// function gets those and all other objects. It gives a number, or true and that of its class for a table
// that is data after all, or nil.
static int core_pack(lua_State *L) {
    Packer packer = {&script_of(L)->packed, 0, 0, 0};
    text_clear(packer.out);
    luaL_checkstack(L, 3 * ENTRY, NULL);
    for (lua_settop(L, SPECIAL); lua_gettop(L) < KEYS;)
        lua_newtable(L);
    for (int root = 1, written = 0; lua_settop(L, KEY), lua_rawgeti(L, ROOTS, root) != LUA_TNIL; root++) {
        packer.present = -root;
        bool is_put = put_value(L, &packer, ENTRY);
        while (is_put && written < packer.tables)
            is_put = put_table(L, &packer, ++written);
        if (!is_put) return give_up(L, &packer);
    }
    int length = packer.out->length;
    put_births(L, &packer);
    lua_pushlstring(L, packer.out->bytes + length, (size_t)(packer.out->length - length));
    lua_pushlstring(L, packer.out->bytes, (size_t)length);
    lua_concat(L, 2);
    return 1;
}

// The stack of core_unpack.
enum { BYTES = 1, NAMED, SET_CLASS, MADE, STRINGS, FOUND };

typedef struct {
    Wire wire;
    int tables, strings;
    int met; // the last table that has been mentioned
} Unpacker;

static void require(lua_State *L, const Unpacker *unpacker, bool holds) {
    if (!holds || unpacker->wire.failed) blame_raise(L, "its data is damaged");
}

static void push_other(lua_State *L, Unpacker *unpacker, uint64_t which) {
    require(L, unpacker, which <= OTHER_INTEGER);
    switch (which) {
    case OTHER_NIL: lua_pushnil(L); break;
    case OTHER_FLOAT: lua_pushnumber(L, wire_any_double(&unpacker->wire)); break;
    case OTHER_INTEGER: lua_pushinteger(L, wire_signed(&unpacker->wire)); break;
    default: lua_pushboolean(L, which == OTHER_TRUE);
    }
}

static void push_new_string(lua_State *L, Unpacker *unpacker) {
    Wire bytes = wire_bytes(&unpacker->wire);
    lua_pushlstring(L, (const char *)bytes.at, wire_left(&bytes));
    lua_pushvalue(L, -1);
    lua_rawseti(L, STRINGS, ++unpacker->strings);
}

// Returns the count that it starts with.
static uint64_t push_value(lua_State *L, Unpacker *unpacker) {
    uint64_t code = wire_count(&unpacker->wire), rest = code >> TAG_BITS;
    switch (code & ((1U << TAG_BITS) - 1)) {
    case TAG_OTHER: push_other(L, unpacker, rest); break;
    case TAG_NATURAL: lua_pushinteger(L, (lua_Integer)rest); break;
    case TAG_NEW_STRING: push_new_string(L, unpacker); break;
    case TAG_OLD_STRING: require(L, unpacker, lua_rawgeti(L, STRINGS, (lua_Integer)rest) != LUA_TNIL); break;
    case TAG_NAME: lua_geti(L, NAMED, (lua_Integer)rest); break;
    case TAG_TABLE:
        require(L, unpacker, lua_rawgeti(L, MADE, (lua_Integer)rest) != LUA_TNIL);
        unpacker->met = int_max(unpacker->met, (int)rest);
        break;
    default: require(L, unpacker, false);
    }
    return code;
}

// An entry whose key no longer exists is passed over.
static void fill_table(lua_State *L, Unpacker *unpacker, int number) {
    lua_pushvalue(L, SET_CLASS);
    require(L, unpacker, lua_rawgeti(L, MADE, number) != LUA_TNIL);
    uint64_t class = push_value(L, unpacker);
    require(L, unpacker, class == 0 || (class & ((1U << TAG_BITS) - 1)) == TAG_NAME);
    while (push_value(L, unpacker) != 0) {
        push_value(L, unpacker);
        if (lua_isnil(L, -2))
            lua_pop(L, 2);
        else
            lua_rawset(L, FOUND + 2);
    }
    lua_pop(L, 1);
    if (lua_istable(L, -1)) lua_call(L, 2, 0);
    lua_settop(L, FOUND);
    limits_restart_clock(sandbox_of(L));
}

// The bytes, a table that gives what each number stands for, and `setmetatable`. It gives the roots.
static int core_unpack(lua_State *L) {
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, BYTES, &length);
    Unpacker unpacker = {.wire = wire_over_bytes(bytes, length)};
    unpacker.tables = wire_count_to(&unpacker.wire, (int)(length / 3));
    lua_settop(L, SET_CLASS);
    lua_createtable(L, unpacker.tables, 0);
    lua_newtable(L);
    lua_newtable(L);
    for (uint64_t i = 0, number = 0; i < (uint64_t)unpacker.tables; i++) {
        number += (uint64_t)wire_signed(&unpacker.wire);
        require(L, &unpacker, number >= 1 && number <= (uint64_t)unpacker.tables);
        lua_newtable(L);
        lua_rawseti(L, MADE, (lua_Integer)number);
    }
    for (int root = 1, filled = 0; wire_left(&unpacker.wire) > 0; root++) {
        push_value(L, &unpacker);
        lua_rawseti(L, FOUND, root);
        while (filled < unpacker.met)
            fill_table(L, &unpacker, ++filled);
    }
    require(L, &unpacker, true);
    return 1;
}

void bind_packing(lua_State *L) {
    sandbox_extend_core(L, (const luaL_Reg[]){{"pack", core_pack}, {"unpack", core_unpack}, {NULL, NULL}});
}
