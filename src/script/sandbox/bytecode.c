// Reads what lua_dump writes in Lua 5.4. Unlike the text, that has no comments, and has `<const>` values
// filled in.
#include "script/sandbox/bytecode.h"

#include "base/hash.h"

_Static_assert(LUA_VERSION_NUM == 504, "the layout of a dump differs between versions of Lua");

enum { HEADER_BYTES = 16 + sizeof(lua_Integer) + sizeof(lua_Number) };
enum { INSTRUCTION_BYTES = 4 };
enum { UPVALUE_BYTES = 3 };

typedef struct {
    lua_State *lua; // with the list of hashes on top
    const unsigned char *next;
    int strings; // the index of a set that gets the constant strings, or 0
} Reader;

// Seven bits to a byte, and the last byte has its top bit set.
static size_t read_size(Reader *reader) {
    size_t size = 0;
    for (bool is_last = false; !is_last; reader->next++) {
        size = size << 7U | (*reader->next & 0x7fU);
        is_last = *reader->next & 0x80U;
    }
    return size;
}

static uint64_t read_bytes(Reader *reader, size_t count, uint64_t hash) {
    for (size_t i = 0; i < count; i++)
        hash = hash_bits(hash, *reader->next++);
    return hash_bits(hash, count);
}

static uint64_t read_string(Reader *reader, uint64_t hash) {
    size_t size = read_size(reader);
    return read_bytes(reader, size > 0 ? size - 1 : 0, hash);
}

static void note_string(Reader ahead) {
    if (!ahead.strings) return;
    size_t size = read_size(&ahead);
    lua_pushlstring(ahead.lua, (const char *)ahead.next, size - 1);
    lua_pushboolean(ahead.lua, true);
    lua_rawset(ahead.lua, ahead.strings);
}

static uint64_t read_constants(Reader *reader, uint64_t hash) {
    for (size_t left = read_size(reader); left > 0; left--) {
        unsigned type = *reader->next & 0x0fU;
        hash = read_bytes(reader, 1, hash);
        if (type == LUA_TNUMBER) hash = read_bytes(reader, sizeof(lua_Number), hash);
        if (type != LUA_TSTRING) continue;
        note_string(*reader);
        hash = read_string(reader, hash);
    }
    return hash;
}

static void skip_lines_and_locals(Reader *reader) {
    size_t lines = read_size(reader);
    reader->next += lines;
    for (size_t left = 2 * read_size(reader); left > 0; left--)
        read_size(reader);
    for (size_t left = read_size(reader); left > 0; left--) {
        read_string(reader, 0);
        read_size(reader);
        read_size(reader);
    }
}

// Upvalues count by name, since their places shift whenever the file gains a local. Lua limits the depth.
static uint64_t read_function(Reader *reader) { // NOLINT(misc-no-recursion)
    read_string(reader, 0);                     // its file,
    read_size(reader);                          // its first line
    read_size(reader);                          // and its last
    uint64_t hash = read_bytes(reader, 3, 0);
    hash = read_bytes(reader, INSTRUCTION_BYTES * read_size(reader), hash);
    hash = read_constants(reader, hash);
    read_bytes(reader, UPVALUE_BYTES * read_size(reader), 0);
    for (size_t left = read_size(reader); left > 0; left--)
        hash = hash_bits(hash, read_function(reader));
    skip_lines_and_locals(reader);
    for (size_t left = read_size(reader); left > 0; left--)
        hash = read_string(reader, hash);
    lua_pushinteger(reader->lua, (lua_Integer)hash);
    lua_rawseti(reader->lua, -2, (lua_Integer)lua_rawlen(reader->lua, -2) + 1);
    return hash;
}

static int add_to_buffer(lua_State *L, const void *bytes, size_t length, void *buffer) {
    if (!((luaL_Buffer *)buffer)->L) luaL_buffinit(L, buffer);
    luaL_addlstring(buffer, bytes, length);
    return 0;
}

// Returns a function's hash, and a list of it and those of all the functions within it. Nothing for a C
// function. A second argument is a set, which gets the names and strings that the code has.
static int core_code_hashes(lua_State *L) {
    lua_settop(L, 2);
    lua_pushvalue(L, 1);
    luaL_Buffer buffer = {0};
    if (lua_dump(L, add_to_buffer, &buffer, 0) != 0) return 0;
    luaL_pushresult(&buffer);
    Reader reader = {L, (const unsigned char *)lua_tostring(L, -1) + HEADER_BYTES, lua_istable(L, 2) ? 2 : 0};
    lua_newtable(L);
    lua_pushinteger(L, (lua_Integer)read_function(&reader));
    lua_insert(L, -2);
    return 2;
}

void bytecode_open(lua_State *L) {
    sandbox_extend_core(L, (const luaL_Reg[]){{"code_hashes", core_code_hashes}, {NULL, NULL}});
}
