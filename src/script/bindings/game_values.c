#include "script/bindings/game_values.h"

#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "script/sandbox/blame.h"
#include "script/stdlib/libraries.h"

static void push_nested(lua_State *L, Value value, Wire *entries, int depth);

static void push_table(lua_State *L, Wire *entries, int depth) {
    luaL_checkstack(L, 8, NULL);
    if (depth > VALUE_DEPTH_LIMIT) blame_raise(L, "the game's tables are nested too deeply");
    lua_newtable(L);
    for (Value key; (key = value_read(entries)).kind != VALUE_NONE;) {
        push_nested(L, key, entries, depth + 1);
        push_nested(L, value_read(entries), entries, depth + 1);
        if (lua_isnil(L, -2))
            lua_pop(L, 2);
        else
            lua_rawset(L, -3);
    }
}

static void push_nested(lua_State *L, Value value, Wire *entries, int depth) {
    switch (value.kind) {
    case VALUE_FLAG: lua_pushboolean(L, value.number != 0); break;
    case VALUE_NUMBER: push_number(L, value.number); break;
    case VALUE_TEXT: lua_pushlstring(L, value.text, value.length); break;
    case VALUE_AGENT: push_agent(L, world_find_body(world_of(L), value.agent)); break;
    case VALUE_TABLE: push_table(L, entries, depth); break;
    default: lua_pushnil(L); break;
    }
}

void push_game_value(lua_State *L, const Value *value) {
    Wire entries = value_entries(value);
    push_nested(L, *value, &entries, 0);
}

// The string outlasts its place on the stack, since the definition holds it.
static bool find_definitions_name(lua_State *L, int index, Value *name) {
    int top = lua_gettop(L);
    bool is_definition = luaL_getmetafield(L, index, "record") == LUA_TTABLE &&
                         lua_getfield(L, -1, "name") == LUA_TSTRING &&
                         luaL_getmetafield(L, index, "__view") != LUA_TNIL;
    if (is_definition) name->text = lua_tolstring(L, top + 2, &name->length);
    lua_settop(L, top);
    return is_definition;
}

Value game_value_at(lua_State *L, int index) {
    index = lua_absindex(L, index);
    const Handle *agent = class_test(L, index, &AGENT_CLASS);
    Value text = {.kind = VALUE_TEXT};
    switch (lua_type(L, index)) {
    case LUA_TNIL: return (Value){.kind = VALUE_NONE};
    case LUA_TBOOLEAN: return (Value){.kind = VALUE_FLAG, .number = lua_toboolean(L, index)};
    case LUA_TNUMBER: return (Value){.kind = VALUE_NUMBER, .number = lua_tonumber(L, index)};
    case LUA_TSTRING: text.text = lua_tolstring(L, index, &text.length); return text;
    default:
        if (agent) return (Value){.kind = VALUE_AGENT, .agent = agent->ref.id};
        return find_definitions_name(L, index, &text) ? text : (Value){.kind = VALUE_TABLE};
    }
}

typedef struct {
    const char *whose;
    const void *path[VALUE_DEPTH_LIMIT + 1]; // the tables that are being copied
    int depth, entries;
} Copying;

// Of the key and the value on top.
static const char *objection_to_entry(lua_State *L, const Copying *copying, Value key, Value value) {
    if (key.kind == VALUE_TABLE) return "a key that is a table or a function";
    if (copying->entries >= VALUE_ENTRY_LIMIT) return "over a million entries";
    if (value.kind != VALUE_TABLE) return NULL;
    if (!lua_istable(L, -1))
        return lua_isfunction(L, -1) ? "a function" : "an object of spar's, or a coroutine";
    for (int i = 0; i < copying->depth; i++)
        if (copying->path[i] == lua_topointer(L, -1)) return "a table that holds itself";
    return copying->depth >= VALUE_DEPTH_LIMIT ? "tables that are nested so deeply" : NULL;
}

// Pops the table.
static void put_entries(lua_State *L, Copying *copying) {
    Text *out = &script_of(L)->packed;
    int table = lua_gettop(L);
    luaL_checkstack(L, 12, NULL);
    copying->path[copying->depth++] = lua_topointer(L, table);
    library_see_through(L, table);
    library_push_visitor(L, table);
    for (; lua_pushvalue(L, table + 1), lua_call(L, 0, 2), !lua_isnil(L, -2); lua_settop(L, table + 1)) {
        Value key = game_value_at(L, -2), value = game_value_at(L, -1);
        const char *objection = objection_to_entry(L, copying, key, value);
        if (objection && copying->whose) blame_raise(L, "%s cannot be given %s", copying->whose, objection);
        if (objection) continue;
        copying->entries++;
        value_put(out, key);
        value_put(out, value);
        if (value.kind == VALUE_TABLE) put_entries(L, copying);
    }
    value_put(out, (Value){0});
    copying->depth--;
    lua_settop(L, table - 1);
}

Value game_table_at(lua_State *L, int index, const char *whose) {
    text_clear(&script_of(L)->packed);
    if (lua_istable(L, index)) {
        lua_pushvalue(L, index);
        put_entries(L, &(Copying){.whose = whose});
    }
    return value_table(&script_of(L)->packed);
}

// The name, and a list of the arguments. It gives a list of the results, or nothing if no game has defined
// it.
static int core_ask_game(lua_State *L) {
    const Script *script = script_of(L);
    const char *name = check_name(L, 1, "the name of a game's function");
    if (!script->options.ask_game) return 0;
    const char *whose = lua_pushfstring(L, "world.game.%s", name);
    if (script->is_read_only) blame_raise(L, "%s cannot be called while the game reads or saves", whose);
    GameAnswer answer = script->options.ask_game(script->options.host.context, script->world, name,
                                                 game_table_at(L, 2, whose));
    if (answer.kind == ANSWER_UNDEFINED) return 0;
    push_game_value(L, &answer.value);
    if (answer.kind == ANSWER_FAILED) blame_raise(L, "%s failed: %s", whose, luaL_tolstring(L, -1, NULL));
    return 1;
}

void bind_game_functions(lua_State *L) {
    sandbox_extend_core(L, (const luaL_Reg[]){{"ask_game", core_ask_game}, {NULL, NULL}});
}
