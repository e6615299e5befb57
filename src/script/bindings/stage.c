// What the internal modules need of the run itself: its scenario, its map, its options and its output.
#include "base/spelling.h"
#include "script/bindings/arguments.h"
#include "script/bindings/binding.h"
#include "script/bindings/places.h"
#include "script/sandbox/blame.h"
#include "script/sources/maps.h"
#include "sim/setup.h"

static int core_set_stage(lua_State *L) {
    Stage *stage = &script_of(L)->progress->stage;
    stage->name = name_from(luaL_checkstring(L, 1));
    stage->length = ticks_from_seconds(luaL_checknumber(L, 2));
    stage->is_test = lua_toboolean(L, 3);
    stage->has_seed = !lua_isnoneornil(L, 4);
    stage->seed = lua_tointeger(L, 4);
    script_count_audience(script_of(L));
    return 0;
}

static int core_given_map(lua_State *L) {
    lua_pushstring(L, script_of(L)->options.map);
    return 1;
}

// Its path, or nil and where it was sought.
static int core_find_map(lua_State *L) {
    const Host *host = &sandbox_of(L)->host;
    const char *name = luaL_checkstring(L, 1);
    Text text = {0};
    bool found = sources_find_map(host->sources, host->project, name, &text);
    char kept[4 * PATH_SIZE];
    string_copy(kept, sizeof kept, text.bytes);
    text_free(&text);
    lua_pushnil(L);
    lua_pushstring(L, kept);
    return found ? 1 : 2;
}

// With the list of wall layers at `index`.
static const Map *load_map(lua_State *L, const char *path, int index, Fault *fault) {
    StringList walls = {0};
    for (int i = 1; lua_rawgeti(L, index, i) == LUA_TSTRING; i++, lua_pop(L, 1))
        strings_add(&walls, lua_tostring(L, -1));
    const Map *map = sources_map(sandbox_of(L)->host.sources, path, &walls, fault);
    strings_free(&walls);
    return map;
}

// Pushes what is wrong with the name of a wall layer, if anything is.
static bool push_objection(lua_State *L, const Map *map, const char *name) {
    if (map && strings_have_caseless(&map->tiled.names, name)) return false;
    Spelling spelling = spelling_of(name);
    for (int i = 0; map && i < map->tiled.names.count; i++)
        spelling_offer(&spelling, map->tiled.names.items[i]);
    if (!map || map->format != MAP_TILED)
        lua_pushfstring(L, "walls names the layer '%s', but only Tiled and LDtk maps have layers", name);
    else if (spelling_is_close(&spelling))
        lua_pushfstring(L, "the map has no layer named '%s'; did you mean '%s'?", name, spelling.nearest);
    else
        lua_pushfstring(L, "the map has no layer named '%s'; spar map lists its layers", name);
    return true;
}

// Makes the file the world's map; with nil, open ground. Returns whether that is a change, and what is wrong
// with the list of wall layers.
static int core_set_map(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    const Map *map = NULL;
    if (!lua_isnoneornil(L, 1)) {
        Fault fault;
        map = load_map(L, luaL_checkstring(L, 1), 2, &fault);
        if (!map) {
            lua_pushfstring(L, "%s:%d: %s", fault.file, int_max(fault.line, 1), fault.message);
            return lua_error(L);
        }
    }
    bool changed = map != world_of(L)->map;
    for (int i = 1; lua_rawgeti(L, 2, i) == LUA_TSTRING; i++, lua_pop(L, 1)) {
        lua_pushboolean(L, false);
        if (push_objection(L, map, lua_tostring(L, -2))) return 2;
        lua_pop(L, 1);
    }
    world_set_map(world_of(L), map);
    lua_pushboolean(L, changed);
    return 1;
}

// Makes the text of a map the world's map. Returns what is wrong with it, if anything is.
static int core_lay_map(lua_State *L) {
    Fault fault;
    const Map *map = sources_typed_map(sandbox_of(L)->host.sources, luaL_checkstring(L, 1), &fault);
    if (map)
        world_set_map(world_of(L), map);
    else
        lua_pushfstring(L, "row %d: %s", int_max(fault.line, 1), fault.message);
    return map ? 0 : 1;
}

// The kind, the agent's id and the first tick of the nth trouble, or nothing.
static int core_trouble(lua_State *L) {
    const Troubles *troubles = script_of(L)->troubles;
    lua_Integer index = luaL_checkinteger(L, 1) - 1;
    if (!troubles || index >= troubles->count) return 0;
    lua_pushstring(L, troubles->items[index].kind);
    lua_pushinteger(L, troubles->items[index].agent);
    lua_pushinteger(L, troubles->items[index].since);
    return 3;
}

// The path, value and option of the nth setting, or nothing.
static int core_setting(lua_State *L) {
    const Settings *settings = script_of(L)->options.settings;
    lua_Integer index = luaL_checkinteger(L, 1) - 1;
    if (!settings || index >= settings->count) return 0;
    lua_pushstring(L, settings->items[index].path);
    lua_pushstring(L, settings->items[index].is_late ? NULL : settings->items[index].value);
    lua_pushstring(L, setting_option(&settings->items[index]));
    return 3;
}

static Setting *check_setting(lua_State *L) {
    return &script_of(L)->options.settings->items[luaL_checkinteger(L, 1) - 1];
}

// What depends on it belongs to this run alone, as what depends on the seed does.
static int core_late_setting(lua_State *L) {
    world_of(L)->has_used_seed = true;
    lua_pushstring(L, check_setting(L)->value);
    return 1;
}

static int core_setting_matched(lua_State *L) {
    check_setting(L)->matched = true;
    return 0;
}

static int core_setting_hint(lua_State *L) {
    setting_offer_hint(check_setting(L), luaL_checkstring(L, 2), lua_toboolean(L, 3));
    return 0;
}

static int core_refuse_option(lua_State *L) {
    script_of(L)->bad_option = true;
    blame_raise(L, "%s", luaL_checkstring(L, 1));
}

// Passes on a fault that loading can go on from. Returns false if it is to be raised instead.
static int core_report(lua_State *L) {
    const ScriptOptions *options = &script_of(L)->options;
    if (options->on_fault) {
        Fault fault;
        blame_message(L, luaL_checkstring(L, 1), &fault);
        options->on_fault(options->host.context, &fault);
    }
    lua_pushboolean(L, options->on_fault != NULL);
    return 1;
}

void bind_stage(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"set_stage", core_set_stage},
        {"given_map", core_given_map},
        {"find_map", core_find_map},
        {"set_map", core_set_map},
        {"lay_map", core_lay_map},
        {"trouble", core_trouble},
        {"setting", core_setting},
        {"late_setting", core_late_setting},
        {"setting_matched", core_setting_matched},
        {"setting_hint", core_setting_hint},
        {"refuse_option", core_refuse_option},
        {"report", core_report},
        {NULL, NULL},
    };
    sandbox_extend_core(L, FUNCTIONS);
    sandbox_extend_core(L, PLACE_FUNCTIONS);
}
