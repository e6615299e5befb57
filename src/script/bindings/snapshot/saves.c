// What a save holds of the core beyond a snapshot: all that it takes to go on to the very same hash, and what
// only a game has.
#include "script/bindings/handles.h"
#include "script/bindings/snapshot/layouts.h"
#include "script/sandbox/blame.h"
#include "script/sandbox/limits.h"
#include "sim/doors.h"
#include "sim/motion/host_bodies.h"
#include "sim/resume.h"
#include "sim/validate.h"
#include "sim/world/cruise.h"
#include "sim/world/sides.h"
#include "sim/world/sleepers.h"

#define TICK_MOST 2e9

static const Event NO_EVENT = {.kind = EVENT_CHOICE, .robot = NO_ROBOT, .action = NO_ACTION, .pathogen = -1};

// Each agent deserves the whole of the time limit.
static int check_slot(lua_State *L) {
    limits_restart_clock(sandbox_of(L));
    int slot = check_self(L)->ref.slot;
    lua_settop(L, 2);
    return slot;
}

// Those who have a slot, dead or alive, in id order.
static int core_bodies(lua_State *L) {
    const World *world = world_of(L);
    lua_createtable(L, world->roster.count, 0);
    for (int i = 0; i < world->roster.count; i++) {
        push_agent(L, agent_ref(world, world->roster.items[i]));
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

// The agent, and its description to add to.
static int core_describe_hosting(lua_State *L) {
    const World *world = world_of(L);
    int slot = check_slot(L);
    if (is_cruising(world, slot))
        layout_describe_part(L, "cruise", CRUISE_LAYOUT, cruise_at(world, slot), &(Cruise){0});
    layout_describe_part(L, "room", ROOM_LAYOUT, disc_at(world, slot), &(Disc){0});
    layout_describe_part(L, "busy", BUSY_LAYOUT, mind_at(world, slot), &(Mind){0});
    layout_describe_part(L, "hosting", HOSTING_LAYOUT, hosting_at(world, slot), &(Hosting){0});
    layout_describe_part(L, "judged", JUDGING_LAYOUT, agent_at(world, slot), &(Agent){0});
    if (disc_at(world, slot)->host_moved && agent_at(world, slot)->alive)
        layout_describe_part(L, "host_body", HOST_BODY_LAYOUT, host_body_of(world, slot),
                             &(HostBody){.given_at = INT64_MIN, .before_at = INT64_MIN});
    return 0;
}

static int core_restore_hosting(lua_State *L) {
    World *world = world_of(L);
    int slot = check_slot(L);
    layout_read_part(L, "hosting", HOSTING_LAYOUT, hosting_at(world, slot));
    layout_read_part(L, "judged", JUDGING_LAYOUT, agent_at(world, slot));
    if (script_of(L)->is_importing) resume_elsewhere(world, slot);
    if (lua_getfield(L, 2, "host_body") == LUA_TNIL) return 0;
    host_body_set(world, slot, true);
    HostBody body = {.agent = agent_ref(world, slot)};
    layout_read(L, HOST_BODY_LAYOUT, &body, NULL);
    *host_body_of(world, slot) = body;
    return 0;
}

// For a map that is as it was, once all else is in place. A cruise that today's numbers would not give ends.
static int core_restore_caches(lua_State *L) {
    World *world = world_of(L);
    int slot = check_slot(L);
    layout_read_part(L, "room", ROOM_LAYOUT, disc_at(world, slot));
    layout_read_part(L, "busy", BUSY_LAYOUT, mind_at(world, slot));
    layout_read_part(L, "cruise", CRUISE_LAYOUT, cruise_at(world, slot));
    if (agent_is_frozen(world, slot) || validate_cruise(world, slot)) cruise_end(world, slot);
    return 0;
}

// What scripts could read of it if it were gone, and if it is not, its birthmark.
static int core_describe_remains(lua_State *L) {
    const Handle *handle = check_self(L);
    LastValues values = handle_values(world_of(L), handle);
    lua_newtable(L);
    layout_describe(L, REMAINS_LAYOUT, &values, &(LastValues){.robot = NO_ROBOT, .team = NO_TEAM});
    if (handle->last) return 1;
    lua_pushinteger(L, (lua_Integer)hosting_at(world_of(L), handle->ref.slot)->birthmark);
    return 2;
}

// The description, and the id that it had. Without one it takes the next.
static int core_restore_remains(lua_State *L) {
    World *world = world_of(L);
    uint32_t id = (uint32_t)optional_number(L, 2, "id", 1, 1e9, 0);
    LastValues values = {.robot = NO_ROBOT, .team = NO_TEAM};
    lua_settop(L, 1);
    layout_read(L, REMAINS_LAYOUT, &values, NULL);
    if (values.robot == NO_ROBOT) blame_raise(L, "an agent needs its robot");
    world->last_id = id > world->last_id ? id : world->last_id + 1;
    handle_create_retired(L, world->last_id, values);
    return 1;
}

static int core_find_birthmark(lua_State *L) {
    const World *world = world_of(L);
    uint64_t birthmark = (uint64_t)lua_tointeger(L, 1);
    for (const int *slot = world->roster.items; slot < world->roster.items + world->roster.count; slot++) {
        if (hosting_at(world, *slot)->birthmark != birthmark || !agent_at(world, *slot)->alive) continue;
        push_agent(L, agent_ref(world, *slot));
        return 1;
    }
    return 0;
}

// "hazard" or "emitter" and its id, or nothing for any other value.
static int core_describe_ticket(lua_State *L) {
    const Ticket *hazard = class_test(L, 1, &HAZARD_CLASS), *emitter = class_test(L, 1, &EMITTER_CLASS);
    if (!hazard && !emitter) return 0;
    lua_pushstring(L, hazard ? "hazard" : "emitter");
    lua_pushinteger(L, (hazard ? hazard : emitter)->id);
    return 2;
}

static int core_restore_ticket(lua_State *L) {
    bool is_hazard = strcmp(luaL_checkstring(L, 1), "hazard") == 0;
    uint32_t id = (uint32_t)check_number(L, 2, "id", 0, UINT32_MAX);
    ticket_create(L, is_hazard ? &HAZARD_CLASS : &EMITTER_CLASS)->id = id;
    return 1;
}

// Those of the script's last turn and of the game's calls since, which the next tick delivers.
static void describe_events(lua_State *L, const World *world) {
    lua_newtable(L);
    for (int i = 0; i < world->events.count; i++, lua_pop(L, 1)) {
        Event event = world->events.items[i];
        if (event.kind != EVENT_INFECTION) event.pathogen = -1;
        if (!event.agent.id) event.robot = NO_ROBOT;
        layout_add_item(L);
        layout_describe(L, EVENT_LAYOUT, &event, &NO_EVENT);
        push_slot(L, SLOT_REPORTS);
        lua_rawgeti(L, -1, event.report);
        lua_setfield(L, -3, "fields");
        lua_pop(L, 1);
    }
    layout_file(L, "events");
}

// What it names may be gone from the files.
static bool can_be_delivered(const World *world, const Event *event) {
    bool has_action = event->action != NO_ACTION;
    bool has_agent = agent_exists(world, event->agent) && event->robot != NO_ROBOT;
    if (event->agent.id && !has_agent) return false;
    switch (event->kind) {
    case EVENT_EMITTED: return event->report != 0;
    case EVENT_HIT: return has_action && agent_exists(world, event->target);
    case EVENT_INFECTION: return has_agent && event->pathogen >= 0;
    case EVENT_EMPTY:
        return has_agent && event->id < (uint32_t)world->robot_specs.items[event->robot].meter_count;
    case EVENT_ACTION_PHASE: return has_agent && event->id <= PHASE_RECOVERY;
    case EVENT_ACTION:
    case EVENT_CHECK:
    case EVENT_CLIMAX:
    case EVENT_END: return has_agent && has_action;
    case EVENT_ATTACK_CONTACT:
    case EVENT_CHOICE:
    case EVENT_BREAKDOWN: return false;
    default: return has_agent || event_is_of_shot_or_hazard(event->kind);
    }
}

static void restore_events(lua_State *L, World *world) {
    world->events.count = 0;
    for (int i = 0; layout_push_item(L, "events", i); i++, lua_pop(L, 1)) {
        Event event = NO_EVENT;
        layout_read(L, EVENT_LAYOUT, &event, (const char *const[]){"fields", NULL});
        if (lua_getfield(L, -1, "fields") == LUA_TTABLE)
            event.report = file_report(L);
        else
            lua_pop(L, 1);
        if (can_be_delivered(world, &event)) LIST_PUSH(world->events, event);
    }
}

// The world's description, to add to. It gives the file and line at which the script waits, if it does.
static int core_describe_progress(lua_State *L) {
    const Progress *progress = script_of(L)->progress;
    describe_events(L, world_of(L));
    layout_describe_part(L, "input", INPUT_LAYOUT, &world_of(L)->input, &(Input){0});
    layout_describe_part(L, "script", SCRIPT_LAYOUT, progress, &(Progress){.stage.winner = NO_TEAM});
    push_slot(L, SLOT_METRICS);
    layout_file(L, "metrics");
    Place place = {"", 0};
    if (progress->stage.returned || progress->stage.finished) return 0;
    if (progress->started) place = blame_place(progress->thread);
    lua_pushstring(L, place.file);
    lua_pushinteger(L, place.line);
    return 2;
}

// The description, and the function that takes the script's place. It gives the table of metrics, and whether
// that function is needed.
static int core_restore_progress(lua_State *L) {
    Progress *progress = script_of(L)->progress;
    lua_settop(L, 2);
    lua_settop(progress->thread, 0);
    push_slot(L, SLOT_WORLD);
    lua_xmove(L, progress->thread, 2);
    restore_events(L, world_of(L));
    layout_read_part(L, "input", INPUT_LAYOUT, &world_of(L)->input);
    layout_read_part(L, "script", SCRIPT_LAYOUT, progress);
    push_slot(L, SLOT_METRICS);
    lua_pushboolean(L, !progress->stage.returned && !progress->stage.finished);
    return 2;
}

// Before anybody is there: the tick, the teams' names in order, and the doors.
static int core_restore_ground(lua_State *L) {
    World *world = world_of(L);
    lua_settop(L, 1);
    lua_getfield(L, 1, "tick");
    world->clock = world->tick = (Tick)check_number(L, 2, "the tick", 0, TICK_MOST);
    lua_settop(L, 1);
    for (int i = 0; layout_push_item(L, "teams", i); i++, lua_settop(L, 1)) {
        lua_getfield(L, 2, "name");
        world_team(world, check_name(L, 3, "a team's name"));
    }
    for (int i = 0; layout_push_item(L, "doors", i); i++, lua_settop(L, 1)) {
        int first =
            check_options(L, 2, "field", (const char *const[]){"zone", "column", "row", "solid", NULL});
        Door door = {.solid = lua_toboolean(L, first + 3)};
        if (!lua_isnil(L, first)) door.zone = name_from(check_name(L, first, "a zone's name"));
        door.column = (int)optional_number(L, first + 1, "column", 0, MAP_SIDE_LIMIT, 0);
        door.row = (int)optional_number(L, first + 2, "row", 0, MAP_SIDE_LIMIT, 0);
        LIST_PUSH(world->doors, door);
    }
    doors_restore(world);
    return 0;
}

// Their hash, and the size of a grid's cells, which is 0 for any other map.
static int core_describe_walls(lua_State *L) {
    const Map *map = world_of(L)->map;
    lua_pushinteger(L, map ? (lua_Integer)map->hash : 0);
    lua_pushnumber(L, map ? map->grid_cell : 0);
    return 2;
}

// With the tick of the world that an agent comes from. It lasts for the present call.
static int core_begin_import(lua_State *L) {
    script_of(L)->time_shift = world_of(L)->tick - (Tick)check_number(L, 1, "the tick", 0, TICK_MOST);
    script_of(L)->is_importing = true;
    return 0;
}

void bind_saves(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"bodies", core_bodies},
                                         {"describe_hosting", core_describe_hosting},
                                         {"restore_hosting", core_restore_hosting},
                                         {"restore_caches", core_restore_caches},
                                         {"describe_remains", core_describe_remains},
                                         {"restore_remains", core_restore_remains},
                                         {"find_birthmark", core_find_birthmark},
                                         {"describe_ticket", core_describe_ticket},
                                         {"restore_ticket", core_restore_ticket},
                                         {"describe_progress", core_describe_progress},
                                         {"restore_progress", core_restore_progress},
                                         {"restore_ground", core_restore_ground},
                                         {"describe_walls", core_describe_walls},
                                         {"begin_import", core_begin_import},
                                         {NULL, NULL}};
    sandbox_extend_core(L, FUNCTIONS);
}
