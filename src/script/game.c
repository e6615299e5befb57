#include "script/game.h"

#include "script/bindings/arguments.h"
#include "script/bindings/game_values.h"
#include "script/bindings/handles.h"
#include "script/events.h"
#include "sim/body/turning.h"
#include "sim/combat/hits.h"
#include "sim/combat/projectiles.h"
#include "sim/doors.h"
#include "sim/hazards.h"
#include "sim/motion/host_bodies.h"
#include "sim/phases.h"

const char *const VERB_NAMES[] = {"pose",       "host_moved", "host_judged", "height", "end_phase",
                                  "break_down", "end_shot",   "end_hazard",  "cell",   "spawn",
                                  "remove",     "act",        "hit",         "damage", "set",
                                  "emit",       "run",        "preload",     "import", NULL};

typedef struct {
    const GameCall *call;
    const GameQuestion *question;
    Value *result;
    bool is_refused; // and the result's text says why
} Errand;

static int core_report_hit(lua_State *L) {
    static const char *const REASONS[] = {[STRIKE_SPENT] = "spent", [STRIKE_EVADED] = "invulnerable"};
    AgentRef attacker = check_agent(L, 1, "the attacker")->ref, victim = check_agent(L, 2, "the victim")->ref;
    lua_pushstring(L, REASONS[hits_report(world_of(L), attacker.slot, victim.slot, check_action(L, 3))]);
    return 1;
}

static void push_body(lua_State *L, uint32_t id) {
    push_agent(L, world_find_body(world_of(L), id));
}

// A table's entries wait until the game asks for them.
static Value read_value(lua_State *L, int index) {
    Value value = game_value_at(L, index);
    Text *text = &script_of(L)->scratch;
    lua_pushvalue(L, index);
    if (value.kind != VALUE_TABLE) lua_pushnil(L);
    set_slot(L, SLOT_RESULT);
    if (value.kind != VALUE_TEXT) return value;
    text_clear(text);
    text_add_bytes(text, value.text, value.length);
    value.text = text_string(text);
    return value;
}

static void push_saves_function(lua_State *L, const char *name) {
    if (!script_of(L)->progress->has_saves) {
        bind_saves(L);
        bind_packing(L);
    }
    script_of(L)->progress->has_saves = true;
    sandbox_import(L, "snapshot.saves");
    lua_getfield(L, -1, name);
}

static void push_function(lua_State *L, const char *name) {
    sandbox_import(L, "game");
    lua_getfield(L, -1, name);
}

static int carry_out(lua_State *L) {
    Errand *errand = lua_touserdata(L, 1);
    const GameCall *call = errand->call;
    if (call->verb == VERB_HIT)
        sandbox_extend_core(L, (const luaL_Reg[]){{"report_hit", core_report_hit}, {NULL, NULL}});
    (call->verb == VERB_IMPORT ? push_saves_function : push_function)(L, VERB_NAMES[call->verb]);
    push_body(L, call->agent);
    lua_pushstring(L, call->name ? call->name : "");
    push_game_value(L, &call->value);
    lua_pushnumber(L, call->numbers[0]);
    lua_pushnumber(L, call->numbers[1]);
    lua_call(L, 5, 2);
    errand->is_refused = lua_type(L, -1) == LUA_TSTRING;
    *errand->result = read_value(L, errand->is_refused ? -1 : -2);
    return 0;
}

// An own event's table has been filled in already, and its handlers may have changed it.
static void push_told(lua_State *L, const Event *event) {
    push_slot(L, SLOT_TOLD);
    if (lua_rawgeti(L, -1, event->report) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        events_fill(L, event);
    }
    lua_remove(L, -2);
}

static int answer(lua_State *L) {
    const Errand *errand = lua_touserdata(L, 1);
    const GameQuestion *question = errand->question;
    script_of(L)->is_read_only = true;
    if (question->kind == QUESTION_ENTRIES) {
        push_slot(L, SLOT_RESULT);
        *errand->result = game_table_at(L, -1, NULL);
        return 0;
    }
    if (question->kind == QUESTION_SAVE)
        push_saves_function(L, question->agent ? "export" : "save");
    else
        push_function(L, question->event ? "get_of_event" : "get");
    if (question->event)
        push_told(L, question->event);
    else
        push_body(L, question->agent);
    lua_pushstring(L, question->path);
    push_action(L, question->event ? question->event->action : NO_ACTION);
    lua_call(L, 3, 1);
    *errand->result = read_value(L, -1);
    return 0;
}

static CallResult run_errand(Script *script, lua_CFunction body, Errand *errand, Fault *fault) {
    *errand->result = (Value){0};
    if (!script_call(script, body, errand, fault)) return *script->sandbox->stop ? CALL_STOPPED : CALL_FAILED;
    if (errand->is_refused) fault_set(fault, "", 0, "%s", errand->result->text);
    return errand->is_refused ? CALL_REFUSED : CALL_DONE;
}

static CallResult refuse(Fault *fault, const char *reason) {
    fault_set(fault, "", 0, "%s", reason);
    return CALL_REFUSED;
}

static CallResult end_attack(World *world, const GameCall *call, Fault *fault) {
    uint32_t id = (uint32_t)clamp(call->numbers[0], 0, UINT32_MAX);
    Hazard *hazard = call->verb == VERB_END_HAZARD ? hazard_find(world, id) : NULL;
    hazard_cut_short(world, hazard);
    return hazard || (call->verb == VERB_END_SHOT && projectile_remove(world, id)) ? CALL_DONE
                                                                                   : refuse(fault, "over");
}

static CallResult set_cell(World *world, const GameCall *call, Fault *fault) {
    const Map *map = world->map;
    double column = call->numbers[0], row = call->numbers[1];
    if (map_grid_holds(map, column, row)) {
        doors_set_cell(world, (int)column, (int)row, call->value.number != 0);
        return CALL_DONE;
    }
    if (map && map->grid_cell > 0)
        fault_set(fault, "", 0,
                  "there is no cell %.0f, %.0f: the grid has %d columns and %d rows, counted from 0", column,
                  row, map->grid_columns, map->grid_rows);
    else
        fault_set(fault, "", 0, "only a world with a `grid` or a text map has cells to set");
    fault->in_command_line = true;
    return CALL_FAILED;
}

// These come for every body on every tick, so they stay out of Lua.
static CallResult tell_body(World *world, const GameCall *call, Fault *fault) {
    AgentRef agent = world_find_agent(world, call->agent);
    const double *pose = call->numbers;
    if (!agent.id ||
        !(fabs(pose[0]) <= WORLD_EXTENT && fabs(pose[1]) <= WORLD_EXTENT && fabs(pose[2]) <= AMOUNT_MOST)) {
        fault_set(fault, "", 0, "a pose takes a living agent, an angle, and coordinates within %.0f of 0",
                  WORLD_EXTENT);
        return CALL_FAILED;
    }
    if (call->verb == VERB_HOST_MOVED) host_body_set(world, agent.slot, call->value.number != 0);
    if (call->verb == VERB_HOST_JUDGED) agent_at(world, agent.slot)->host_judged = call->value.number != 0;
    if (call->verb == VERB_HEIGHT) host_body_lift(world, agent.slot, greater(pose[0], 0));
    if (call->verb == VERB_BREAK_DOWN) mind_break_down(world, agent.slot);
    if (call->verb == VERB_END_PHASE && acting_at(world, agent.slot)->action == NO_ACTION)
        return refuse(fault, "no action");
    if (call->verb == VERB_END_PHASE) phase_end_now(world, agent.slot);
    if (call->verb != VERB_POSE) return CALL_DONE;
    host_body_put(world, agent.slot, vec(pose[0], pose[1]));
    // One that is handed back its own facing goes on turning.
    if (pose[2] != agent_facing(world, agent.slot)) agent_set_facing(world, agent.slot, pose[2]);
    return CALL_DONE;
}

CallResult game_call(Script *script, const GameCall *call, Value *result, Fault *fault) {
    if (call->verb < VERB_END_SHOT) return tell_body(script->world, call, fault);
    if (call->verb < VERB_CELL) return end_attack(script->world, call, fault);
    if (call->verb == VERB_CELL) return set_cell(script->world, call, fault);
    return run_errand(script, carry_out, &(Errand){.call = call, .result = result}, fault);
}

CallResult game_ask(Script *script, const GameQuestion *question, Value *result, Fault *fault) {
    return run_errand(script, answer, &(Errand){.question = question, .result = result}, fault);
}

void game_forget_events(Script *script) {
    script->progress->told = 0;
    if (!script->progress->has_departed) return;
    script->progress->has_departed = false;
    lua_newtable(script->sandbox->lua);
    set_slot(script->sandbox->lua, SLOT_DEPARTED);
}

static int load(lua_State *L) {
    push_saves_function(L, "load");
    push_game_value(L, lua_touserdata(L, 1));
    lua_call(L, 1, 0);
    return 0;
}

bool game_load(Script *script, const Value *save, Fault *fault) {
    return script_call(script, load, (void *)save, fault);
}

uint32_t game_take_runaway(Script *script) {
    uint32_t id = script->runaway;
    script->runaway = 0;
    return id;
}

// A handler may have written anything there.
Value game_event_field(const Script *script, int report, const char *field) {
    lua_State *L = script->sandbox->lua;
    int top = lua_gettop(L);
    Value value = {.text = ""};
    push_slot(L, SLOT_TOLD);
    if (lua_rawgeti(L, -1, report) == LUA_TTABLE) {
        lua_pushstring(L, field);
        if (lua_rawget(L, -2) == LUA_TSTRING) value.text = lua_tostring(L, -1);
        value.number = lua_isboolean(L, -1) && lua_toboolean(L, -1);
    }
    lua_settop(L, top);
    return value;
}
