#include "script/catalogue.h"

#include "base/json.h"
#include "script/bindings/binding.h"
#include "script/sandbox/tables.h"

// The list is on top of the stack, and the table of the actions' numbers is at `numbers`.
static void add_actions(lua_State *L, int numbers, IntList *actions) {
    for (int i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1))
        if (lua_rawget(L, numbers) == LUA_TNUMBER) LIST_PUSH(*actions, (int)lua_tointeger(L, -1));
    lua_pop(L, 1);
}

// Pushes those of a brain that has buttons. Asking any other brain for them would be an error.
static bool push_buttons_actions(lua_State *L, int robot) {
    if (!push_hook(L, SLOT_ROBOT_VALUES, robot, "brain")) return false;
    luaL_getmetafield(L, -1, "record");
    lua_getfield(L, -1, "values");
    return lua_getfield(L, -1, "actions") == LUA_TTABLE;
}

bool catalogue_has_buttons(const Script *script, int robot) {
    lua_State *L = script->sandbox->lua;
    int top = lua_gettop(L);
    bool has_buttons = push_buttons_actions(L, robot);
    lua_settop(L, top);
    return has_buttons;
}

void catalogue_list_actions(const Script *script, int robot, IntList *actions) {
    lua_State *L = script->sandbox->lua;
    int top = lua_gettop(L), numbers = top + 1;
    push_slot(L, SLOT_ACTIONS);
    push_hook(L, SLOT_ROBOT_VALUES, robot, "actions");
    for (lua_pushnil(L); lua_next(L, numbers + 1); lua_pop(L, 1))
        add_actions(L, numbers, actions);
    if (push_buttons_actions(L, robot)) add_actions(L, numbers, actions);
    lua_settop(L, top);
}

// Pushes a function of lua/spar/internal/catalogue.lua, and returns what sandbox_call was given.
static void *begin_question(lua_State *L, const char *name) {
    void *data = lua_touserdata(L, 1);
    sandbox_import(L, "catalogue");
    lua_getfield(L, -1, name);
    return data;
}

typedef struct {
    int setting;
    FieldPlace *place;
} Placing;

static int place_setting(lua_State *L) {
    const Placing *placing = begin_question(L, "place_setting");
    FieldPlace *place = placing->place;
    lua_pushinteger(L, placing->setting + 1);
    lua_call(L, 1, 4);
    if (lua_isnil(L, -4)) return 0;
    string_copy(place->file, sizeof place->file, lua_tostring(L, -4));
    place->name = name_from(lua_tostring(L, -3));
    string_copy(place->path, sizeof place->path, lua_tostring(L, -2));
    string_copy(place->key, sizeof place->key, lua_tostring(L, -1));
    return 0;
}

bool catalogue_place_setting(Script *script, int setting, FieldPlace *place, Fault *fault) {
    *place = (FieldPlace){0};
    return sandbox_call(script->sandbox, place_setting, &(Placing){setting, place}, fault);
}

typedef struct {
    const FieldPlace *field;
    Definitions *definitions;
} Reading;

static int read_definitions(lua_State *L) {
    const Reading *reading = begin_question(L, "read");
    Definitions *found = reading->definitions;
    lua_pushstring(L, reading->field->file);
    lua_pushstring(L, reading->field->key);
    enum { LINE = -7, VALUE, IS_TWEAKED, TUNING, WRITTEN, BY_SCRIPT, HOLDINGS };
    text_copy(&found->all.bytes, &call_for_reply(L, 2, -LINE)->bytes);
    found->has_field = !lua_isnil(L, LINE);
    found->line = (int)lua_tointeger(L, LINE);
    found->value = lua_type(L, VALUE) == LUA_TNUMBER ? lua_tonumber(L, VALUE) : NAN;
    found->is_tweaked = lua_toboolean(L, IS_TWEAKED);
    found->written = lua_isnil(L, WRITTEN) ? NAN : lua_tonumber(L, WRITTEN);
    found->by_script = lua_toboolean(L, BY_SCRIPT);
    found->holdings = lua_tointeger(L, HOLDINGS);
    size_t length = 0;
    const char *tuning = lua_tolstring(L, TUNING, &length);
    if (tuning) text_add_bytes(&found->tuning, tuning, length);
    return 0;
}

bool catalogue_read(Script *script, const FieldPlace *field, Definitions *definitions, Fault *fault) {
    return sandbox_call(script->sandbox, read_definitions, &(Reading){field, definitions}, fault);
}

static int has_scenario(lua_State *L) {
    bool *answer = begin_question(L, "has_scenario");
    lua_call(L, 0, 1);
    *answer = lua_toboolean(L, -1);
    return 0;
}

bool catalogue_has_scenario(Script *script) {
    bool answer = false;
    Fault fault;
    return sandbox_call(script->sandbox, has_scenario, &answer, &fault) && answer;
}

static int load(lua_State *L) {
    lua_pushstring(L, begin_question(L, "load"));
    lua_call(L, 1, 0);
    return 0;
}

bool catalogue_load(Script *script, const char *path, Fault *fault) {
    if (sandbox_call(script->sandbox, load, (void *)path, fault)) return true;
    fault->in_command_line = script->bad_option;
    return false;
}

static int load_hooked(lua_State *L) {
    begin_question(L, "require_what_hooks_would");
    lua_call(L, 0, 0);
    return 0;
}

bool catalogue_load_hooked(Script *script, Fault *fault) {
    return sandbox_call(script->sandbox, load_hooked, NULL, fault);
}

typedef struct {
    const char *module, *function;
    const Data *given;
    Data *answer;
} Asking;

static int ask(lua_State *L) {
    const Asking *asking = lua_touserdata(L, 1);
    sandbox_import(L, asking->module);
    lua_getfield(L, -1, asking->function);
    push_data(L, asking->given ? asking->given : &(Data){0});
    text_copy(&asking->answer->bytes, &call_for_reply(L, 1, 0)->bytes);
    return 0;
}

bool catalogue_ask(Script *script, const char *module, const char *function, const Data *given, Data *answer,
                   Fault *fault) {
    Sandbox *sandbox = script->sandbox;
    Watchdog *watchdog = sandbox->watchdog;
    sandbox->watchdog = &sandbox->idle_watchdog;
    bool answered = sandbox_call(sandbox, ask, &(Asking){module, function, given, answer}, fault);
    sandbox->watchdog = watchdog;
    return answered;
}

typedef struct {
    Text *json;
    int *count;
} Exporting;

static int export(lua_State *L) {
    const Exporting *exporting = begin_question(L, "export");
    json_write_indented(call_for_reply(L, 0, 1), exporting->json);
    *exporting->count = (int)lua_tointeger(L, -1);
    return 0;
}

bool catalogue_export(Script *script, Text *json, int *count, Fault *fault) {
    return sandbox_call(script->sandbox, export, &(Exporting){json, count}, fault);
}
