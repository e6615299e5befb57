#include "script/game.h"

#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "sim/body/turning.h"
#include "sim/combat/hits.h"
#include "sim/motion/host_bodies.h"

const char *const VERB_NAMES[] = {"pose", "host_moved", "host_judged", "spawn", "remove", "act",
                                  "hit",  "damage",     "set",         "emit",  "run",    NULL};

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

static void push_living(lua_State *L, uint32_t id) {
    push_agent(L, world_find_agent(world_of(L), id));
}

static void push_value(lua_State *L, const Value *value) {
    switch (value->kind) {
    case VALUE_FLAG: lua_pushboolean(L, value->number != 0); break;
    case VALUE_NUMBER: push_number(L, value->number); break;
    case VALUE_TEXT: lua_pushlstring(L, value->text, value->length); break;
    case VALUE_AGENT: push_living(L, value->agent); break;
    default: lua_pushnil(L); break;
    }
}

static Value read_value(lua_State *L, int index) {
    const Handle *agent = class_test(L, index, &AGENT_CLASS);
    Text *text = &script_of(L)->scratch;
    switch (lua_type(L, index)) {
    case LUA_TNIL: return (Value){.kind = VALUE_NONE};
    case LUA_TBOOLEAN: return (Value){.kind = VALUE_FLAG, .number = lua_toboolean(L, index)};
    case LUA_TNUMBER: return (Value){.kind = VALUE_NUMBER, .number = lua_tonumber(L, index)};
    case LUA_TSTRING:
        text_clear(text);
        text_add_bytes(text, lua_tostring(L, index), (size_t)lua_rawlen(L, index));
        return (Value){.kind = VALUE_TEXT, .text = text_string(text), .length = (size_t)text->length};
    default: return (Value){.kind = agent ? VALUE_AGENT : VALUE_TABLE, .agent = agent ? agent->ref.id : 0};
    }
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
    push_function(L, VERB_NAMES[call->verb]);
    push_living(L, call->agent);
    lua_pushstring(L, call->name ? call->name : "");
    push_value(L, &call->value);
    lua_pushnumber(L, call->numbers[0]);
    lua_pushnumber(L, call->numbers[1]);
    lua_call(L, 5, 2);
    errand->is_refused = lua_type(L, -1) == LUA_TSTRING;
    *errand->result = read_value(L, errand->is_refused ? -1 : -2);
    return 0;
}

static int answer(lua_State *L) {
    const Errand *errand = lua_touserdata(L, 1);
    const GameQuestion *question = errand->question;
    push_function(L, question->is_of_event ? "get_of_event" : "get");
    lua_pushstring(L, question->path);
    if (question->is_of_event) {
        push_slot(L, SLOT_TOLD);
        lua_rawgeti(L, -1, question->report);
        lua_remove(L, -2);
        push_action(L, question->action);
    } else {
        push_living(L, question->agent);
    }
    lua_call(L, 2 + question->is_of_event, 1);
    *errand->result = read_value(L, -1);
    return 0;
}

static CallResult run_errand(Script *script, lua_CFunction body, Errand *errand, Fault *fault) {
    *errand->result = (Value){0};
    if (!script_call(script, body, errand, fault)) return *script->sandbox->stop ? CALL_STOPPED : CALL_FAILED;
    if (errand->is_refused) fault_set(fault, "", 0, "%s", errand->result->text);
    return errand->is_refused ? CALL_REFUSED : CALL_DONE;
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
    if (call->verb != VERB_POSE) return CALL_DONE;
    host_body_put(world, agent.slot, vec(pose[0], pose[1]));
    // One that is handed back its own facing goes on turning.
    if (pose[2] != agent_facing(world, agent.slot)) agent_set_facing(world, agent.slot, pose[2]);
    return CALL_DONE;
}

CallResult game_call(Script *script, const GameCall *call, Value *result, Fault *fault) {
    if (call->verb < VERB_SPAWN) return tell_body(script->world, call, fault);
    return run_errand(script, carry_out, &(Errand){.call = call, .result = result}, fault);
}

CallResult game_ask(Script *script, const GameQuestion *question, Value *result, Fault *fault) {
    return run_errand(script, answer, &(Errand){.question = question, .result = result}, fault);
}

void game_forget_events(Script *script) {
    script->progress->told = 0;
}

const char *game_event_name(const Script *script, int report) {
    lua_State *L = script->sandbox->lua;
    push_slot(L, SLOT_TOLD);
    lua_rawgeti(L, -1, report);
    lua_pushliteral(L, "kind");
    // A handler may have written anything there.
    const char *name = lua_rawget(L, -2) == LUA_TSTRING ? lua_tostring(L, -1) : "";
    lua_pop(L, 3);
    return name;
}
