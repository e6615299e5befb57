#include "script/sandbox/loading.h"

#include <errno.h>

#include "script/sandbox/blame.h"
#include "script/sources/fields.h"

static Source *read_source(lua_State *L, const char *path) {
    return sources_read(sandbox_of(L)->host.sources, path);
}

static int add_to_text(lua_State *L, const void *bytes, size_t length, void *text) {
    (void)L;
    text_add_bytes(text, bytes, length);
    return 0;
}

// Skips a byte-order mark, and a `#!` line up to its newline, which keeps the line numbers right.
static const char *start_of_code(const Text *bytes) {
    const char *start = text_string(bytes);
    start += utf8_mark_length(start, (size_t)bytes->length);
    return *start == '#' ? start + strcspn(start, "\r\n") : start;
}

// Pushes the function, or an error message. The only bytecode ever loaded is what was compiled here.
static bool compile(lua_State *L, Source *source) {
    const char *name = lua_pushfstring(L, "@%s", source->path);
    bool cached = source->compiled.length > 0;
    const Text *bytes = cached ? &source->compiled : &source->bytes;
    const char *start = cached ? bytes->bytes : start_of_code(bytes);
    size_t length = (size_t)(bytes->length - (start - text_string(bytes)));
    bool compiled = luaL_loadbufferx(L, start, length, name, cached ? "b" : "t") == LUA_OK;
    if (compiled && !cached) lua_dump(L, add_to_text, &source->compiled, 0);
    lua_remove(L, -2);
    return compiled;
}

// Always spar's own copy.
static void push_internal_chunk(lua_State *L, const char *name) {
    const char *stem = luaL_gsub(L, name, ".", "/");
    const char *path =
        lua_pushfstring(L, "%slua/spar/internal/%s.lua", sandbox_of(L)->host.project->shipped, stem);
    Source *source = read_source(L, path);
    if (source->error)
        blame_raise(L, "spar's own library is incomplete: %s: %s", path, strerror(source->error));
    lua_pop(L, 2);
    if (!compile(L, source)) lua_error(L);
    push_slot(L, SLOT_INTERNAL_ENV);
    lua_setupvalue(L, -2, 1);
}

void sandbox_import(lua_State *L, const char *name) {
    push_slot(L, SLOT_INTERNALS);
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        lua_pop(L, 1);
        push_internal_chunk(L, name);
        lua_call(L, 0, 1);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, name);
    }
    lua_remove(L, -2);
}

static int core_compile(lua_State *L) {
    Source *source = read_source(L, luaL_checkstring(L, 1));
    lua_pushnil(L);
    if (source->error) {
        lua_pushfstring(L, "cannot read: %s", strerror(source->error));
        return 2;
    }
    if (is_wide_text(source->bytes.bytes, (size_t)source->bytes.length)) {
        lua_pushliteral(L, "the file is saved as UTF-16; save it as UTF-8");
        return 2;
    }
    if (!compile(L, source)) return 2;
    lua_pushvalue(L, 2);
    lua_setupvalue(L, -2, 1);
    return 1;
}

// Text only, never bytecode.
static int core_compile_line(lua_State *L) {
    size_t length = 0;
    const char *code = luaL_checklstring(L, 1, &length);
    lua_pushnil(L);
    if (luaL_loadbufferx(L, code, length, "=console", "t") != LUA_OK) return 2;
    lua_pushvalue(L, 2);
    lua_setupvalue(L, -2, 1);
    return 1;
}

// A file that is there but unreadable exists, so that it is reported and not passed over.
static int core_exists(lua_State *L) {
    lua_pushboolean(L, sources_has(sandbox_of(L)->host.sources, luaL_checkstring(L, 1)));
    return 1;
}

static int core_source(lua_State *L) {
    const Text *bytes = &read_source(L, luaL_checkstring(L, 1))->bytes;
    lua_pushlstring(L, text_string(bytes), (size_t)bytes->length);
    return 1;
}

static int core_source_line(lua_State *L) {
    const Text *bytes = &read_source(L, luaL_checkstring(L, 1))->bytes;
    Text line = {0};
    text_add_line_of(&line, bytes, (int)luaL_checkinteger(L, 2));
    lua_pushstring(L, text_string(&line));
    text_free(&line);
    return 1;
}

static int core_field_line(lua_State *L) {
    const Text *bytes = &read_source(L, luaL_checkstring(L, 1))->bytes;
    lua_pushinteger(L, field_line(bytes, (int)luaL_checkinteger(L, 2), luaL_checkstring(L, 3)));
    return 1;
}

static int core_rewrite_entry(lua_State *L) {
    size_t length = 0;
    const char *code = luaL_checklstring(L, 1, &length), *entry = luaL_checkstring(L, 3);
    Text out = {0};
    bool rewritten =
        entry_rewrite(&(Text){(char *)code, (int)length, 0}, (int)lua_tointeger(L, 2), entry, &out);
    if (rewritten) lua_pushlstring(L, out.bytes, (size_t)out.length);
    text_free(&out);
    return rewritten;
}

static int core_deepest_line(lua_State *L) {
    lua_pushinteger(L, deepest_line(&read_source(L, luaL_checkstring(L, 1))->bytes));
    return 1;
}

static int core_relative(lua_State *L) {
    lua_pushstring(L, project_relative(sandbox_of(L)->host.project, luaL_checkstring(L, 1)));
    return 1;
}

static int core_is_shipped(lua_State *L) {
    lua_pushboolean(L, project_is_shipped(sandbox_of(L)->host.project, luaL_checkstring(L, 1)));
    return 1;
}

static int core_is_exported(lua_State *L) {
    lua_pushboolean(L, source_is_exported(read_source(L, luaL_checkstring(L, 1))));
    return 1;
}

static int core_is_missing(lua_State *L) {
    lua_pushboolean(L, sources_lack(sandbox_of(L)->host.sources, luaL_checkstring(L, 1)));
    return 1;
}

static int core_folders(lua_State *L) {
    lua_pushstring(L, sandbox_of(L)->host.project->root);
    lua_pushstring(L, sandbox_of(L)->host.project->shipped);
    return 2;
}

static int core_note(lua_State *L) {
    text_add_new_lines(&sandbox_of(L)->host.sources->notes, luaL_checkstring(L, 1));
    return 0;
}

static int core_remark(lua_State *L) {
    text_add_new_lines(&read_source(L, luaL_checkstring(L, 1))->remarks, luaL_checkstring(L, 2));
    return 0;
}

// Frees them.
static int push_strings(lua_State *L, StringList *strings) {
    lua_createtable(L, strings->count, 0);
    for (int i = 0; i < strings->count; i++) {
        lua_pushstring(L, strings->items[i]);
        lua_rawseti(L, -2, i + 1);
    }
    strings_free(strings);
    return 1;
}

static int core_required_names(lua_State *L) {
    StringList names = {0};
    required_names(&read_source(L, luaL_checkstring(L, 1))->bytes, &names);
    return push_strings(L, &names);
}

static int core_candidates(lua_State *L) {
    const char *folder = luaL_checkstring(L, 1), *relative = luaL_checkstring(L, 2);
    StringList paths = {0};
    project_candidates(sandbox_of(L)->host.project, folder, relative, &paths);
    return push_strings(L, &paths);
}

static int core_modules_in(lua_State *L) {
    const char *package = luaL_checkstring(L, 1);
    StringList names = {0};
    project_list_modules(sandbox_of(L)->host.project, package, &names);
    lua_createtable(L, 0, names.count);
    for (int i = 0; i < names.count; i++) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, names.items[i]);
    }
    strings_free(&names);
    return 1;
}

// Gives math.random the stream of a name, or one that this returned before.
static int core_swap_random(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    lua_pushinteger(L, (lua_Integer)sandbox->state->random.state);
    sandbox->state->random = lua_isinteger(L, 1)
                                 ? (Random){(uint64_t)lua_tointeger(L, 1)}
                                 : random_stream(sandbox->host.seed, hash_string(0, luaL_checkstring(L, 1)));
    return 1;
}

// Unlike pcall, this leaves the stack of an error that nobody catches as it was, to find the line from.
static int core_within(lua_State *L) {
    lua_toclose(L, 1);
    lua_call(L, 0, 0);
    return 0;
}

static int core_is_vendored(lua_State *L) {
    lua_pushboolean(L, project_is_vendored(sandbox_of(L)->host.project, luaL_checkstring(L, 1)));
    return 1;
}

static int core_metatable(lua_State *L) {
    return lua_getmetatable(L, 1);
}

void loading_open(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"compile", core_compile},
                                         {"exists", core_exists},
                                         {"source", core_source},
                                         {"source_line", core_source_line},
                                         {"field_line", core_field_line},
                                         {"rewrite_entry", core_rewrite_entry},
                                         {"deepest_line", core_deepest_line},
                                         {"relative", core_relative},
                                         {"is_shipped", core_is_shipped},
                                         {"is_exported", core_is_exported},
                                         {"is_vendored", core_is_vendored},
                                         {"is_missing", core_is_missing},
                                         {"folders", core_folders},
                                         {"note", core_note},
                                         {"remark", core_remark},
                                         {"required_names", core_required_names},
                                         {"candidates", core_candidates},
                                         {"swap_random", core_swap_random},
                                         {"metatable", core_metatable},
                                         {"within", core_within},
                                         {"modules_in", core_modules_in},
                                         {"compile_line", core_compile_line},
                                         {NULL, NULL}};
    sandbox_extend_core(L, FUNCTIONS);
}
