// The world's fields, and its methods for spawning, listening and keeping score.
#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "script/sandbox/blame.h"
#include "sim/agents.h"
#include "sim/body/turning.h"
#include "sim/tempo.h"

enum { OWN_WORLD_MEMORY = 1 };

static void get_tick(lua_State *L) {
    lua_pushinteger(L, world_of(L)->tick);
}

static void get_time(lua_State *L) {
    lua_pushnumber(L, seconds_from_ticks(world_of(L)->tick));
}

static void get_seed(lua_State *L) {
    world_of(L)->has_used_seed = true;
    lua_pushinteger(L, world_of(L)->seed);
}

static void get_watched(lua_State *L) {
    lua_pushboolean(L, script_of(L)->options.watched);
}

static void get_params(lua_State *L) {
    push_runtime(L, "params");
}

static void get_game(lua_State *L) {
    sandbox_import(L, "game_functions");
}

static void set_buttons(lua_State *L, const char *field, const char *names) {
    lua_newtable(L);
    for (; *names; names += strcspn(names, " ") + 1) {
        lua_pushlstring(L, names, strcspn(names, " "));
        lua_pushboolean(L, true);
        lua_rawset(L, -3);
    }
    lua_setfield(L, -2, field);
}

// Several brains may read the input. The window's keys stay with the first that declares any, until it stops.
static void note_who_is_played(lua_State *L, AgentRef reader) {
    push_runtime(L, "keys_of");
    push_agent(L, reader);
    lua_call(L, 1, 1);
    Stage *stage = &script_of(L)->progress->stage;
    Tick now = world_of(L)->tick;
    if (reader.id == stage->played || !*stage->keymap.text || stage->played_at < now - 1) {
        string_copy(stage->keymap.text, sizeof stage->keymap.text, lua_tostring(L, -1));
        stage->played = reader.id;
        stage->played_at = now;
    }
    lua_pop(L, 1);
}

static void set_point_if(lua_State *L, bool is_there, const char *field, Vec2 point) {
    if (!is_there) return;
    push_point(L, point);
    lua_setfield(L, -2, field);
}

static void get_input(lua_State *L) {
    const Input *input = &world_of(L)->input;
    Script *script = script_of(L);
    if (script->thinker.id) tempo_note_played(script->world, script->thinker.slot);
    if (script->progress->has_inputs) {
        push_runtime(L, "test_input");
        lua_call(L, 0, 1);
        return;
    }
    script->progress->stage.wants_input = true;
    if (script->options.watched && script->thinker.id) note_who_is_played(L, script->thinker);
    push_point(L, input->move);
    set_buttons(L, "held", input->held);
    set_buttons(L, "pressed", input->pressed);
    set_point_if(L, input->aims, "aim", input->aim);
    set_point_if(L, input->points, "pointer", input->pointer);
    set_point_if(L, input->right_stick.x != 0 || input->right_stick.y != 0, "right_stick",
                 input->right_stick);
}

static void get_memory(lua_State *L) {
    lua_getiuservalue(L, 1, OWN_WORLD_MEMORY);
}

static void set_memory(lua_State *L) {
    if (!lua_istable(L, 3)) refuse_value(L, 3, "world.memory", "a table");
    lua_setiuservalue(L, 1, OWN_WORLD_MEMORY);
}

// Pushes each of OPTIONS. A marker serves as a place, with or without any of those added.
static int check_placement(lua_State *L, int index) {
    static const char *const OPTIONS[] = {"x", "y", "team", "facing", "personality", "overlays", NULL};
    static const char *const MARKER[] = {"x",        "y",    "team", "facing",     "personality",
                                         "overlays", "name", "id",   "properties", NULL};
    if (lua_isnil(L, index)) blame_raise(L, "the place to spawn at is nil; does the map have that marker?");
    return check_options(L, index, "spawn option", is_marker(L, index) ? MARKER : OPTIONS);
}

static int world_spawn(lua_State *L) {
    World *world = check_world(L);
    int robot = check_robot(L, 2), first = check_placement(L, 3);
    Vec2 at = {0};
    at.x = lua_isnil(L, first) ? 0 : check_coordinate(L, first, "x");
    at.y = lua_isnil(L, first + 1) ? 0 : check_coordinate(L, first + 1, "y");
    double facing = optional_number(L, first + 3, "facing", -AMOUNT_MOST, AMOUNT_MOST, 0);
    push_runtime(L, "check_personality");
    lua_pushvalue(L, first + 4);
    lua_pushvalue(L, first + 5);
    lua_call(L, 2, 1);
    if (world->roster.count >= AGENT_LIMIT) blame_raise(L, "too many agents; the limit is %d", AGENT_LIMIT);
    const RobotSpec *spec = &world->robot_specs.items[robot];
    if (!agents_find_room(world, &at, spec->radius))
        blame_raise(L, "the map has no floor with room for \"%s\", whose radius is %f", spec->name.text,
                    spec->radius);
    int slot = agent_spawn(world, robot, optional_team(L, first + 2, "team"), at);
    agent_set_facing(world, slot, facing);
    handle_create(L, slot);
    push_runtime(L, "set_up_agent");
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -4);
    lua_pushvalue(L, first + 5);
    lua_call(L, 3, 0);
    agent_at(world, slot)->health = agent_full_health(world, slot);
    return 1;
}

static int change_metric(lua_State *L, bool adding) {
    check_world(L);
    const char *name = check_name(L, 2, "a metric's name");
    double value = adding && lua_isnoneornil(L, 3) ? 1 : check_number(L, 3, "a metric", -1e100, 1e100);
    push_slot(L, SLOT_METRICS);
    lua_getfield(L, -1, name);
    lua_pushnumber(L, value + (adding ? lua_tonumber(L, -1) : 0));
    lua_setfield(L, -3, name);
    return 0;
}

static int world_metric(lua_State *L) {
    return change_metric(L, false);
}

static int world_count(lua_State *L) {
    return change_metric(L, true);
}

// The first call stands. The caller runs on, the script as far as its next wait.
static int world_finish(lua_State *L) {
    check_world(L);
    Progress *progress = script_of(L)->progress;
    if (!progress->stage.finished) progress->stage.winner = optional_team(L, 2, "the winner's team");
    progress->stage.finished = true;
    progress->stage.finished_itself |= L == progress->thread && !progress->beside.has_turn;
    return 0;
}

static int world_feature(lua_State *L) {
    World *world = check_world(L);
    world->featured = optional_agent(L, 2, "whom to feature");
    return 0;
}

static int world_control(lua_State *L) {
    Legend *legend = &check_world(L)->legend;
    const char *button = check_name(L, 2, "the button"), *does = check_name(L, 3, "what it does");
    if (strpbrk(button, "\t\n") || strpbrk(does, "\t\n"))
        blame_raise(L, "a control's words must fit on one line");
    const char *line = lua_pushfstring(L, "%s\t%s\n", button, does);
    size_t used = strlen(legend->text);
    if (!strstr(legend->text, line) && used + strlen(line) < sizeof legend->text)
        string_copy(legend->text + used, sizeof legend->text - used, line);
    return 0;
}

static int world_tostring(lua_State *L) {
    lua_pushliteral(L, "the world");
    return 1;
}

static const Field FIELDS[] = {
    {"tick", get_tick, NULL},       {"time", get_time, NULL},   {"seed", get_seed, NULL},
    {"params", get_params, NULL},   {"input", get_input, NULL}, {"memory", get_memory, set_memory},
    {"watched", get_watched, NULL}, {"game", get_game, NULL},   {NULL, NULL, NULL},
};

static const Method OWN_METHODS[] = {
    {"spawn", world_spawn, 2},
    {"metric", world_metric, 2},
    {"count", world_count, 2},
    {"finish", world_finish, 1},
    {"feature", world_feature, 1},
    {"control", world_control, 2},
    {NULL, NULL, 0},
};

static const Method *const METHODS[] = {OWN_METHODS,     WAIT_METHODS,      QUERY_METHODS,    PLACE_METHODS,
                                        DRAWING_METHODS, CONTAGION_METHODS, EVENT_METHODS,    HAZARD_METHODS,
                                        WAY_METHODS,     NOISE_METHODS,     RELATION_METHODS, NULL};

void bind_world(lua_State *L) {
    class_new(L, &WORLD_CLASS, sizeof(ObjectHeader), OWN_WORLD_MEMORY);
    class_push_metatable(L, &WORLD_CLASS, (Members){FIELDS, METHODS, world_tostring});
    lua_setmetatable(L, -2);
    lua_newtable(L);
    lua_setiuservalue(L, -2, OWN_WORLD_MEMORY);
    sandbox_import(L, "core");
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "world");
    lua_pop(L, 1);
    set_slot(L, SLOT_WORLD);
    bind_events(L);
    bind_hazards(L);
    bind_world_snapshots(L);
    bind_game_functions(L);
}
