// What machines and trees need of the core: see lua/spar/internal/brains.
#include "script/bindings/handles.h"
#include "sim/tempo.h"

// For a tick of the agent's own clock.
static int core_set_alarm(lua_State *L) {
    int slot = living_self(L);
    Tick own = (Tick)clamp(luaL_checknumber(L, 2), -1e15, 1e15);
    if (slot >= 0) mind_set_alarm(world_of(L), slot, own + tempo_at(world_of(L), slot)->lag);
    return 0;
}

// For when its brain's interval has been shortened.
static int core_think_within(lua_State *L) {
    int slot = living_self(L);
    if (slot >= 0) mind_hasten(world_of(L), slot, ticks_from_seconds(luaL_checknumber(L, 2)));
    return 0;
}

// Its own tick, and if that agent is thinking for several reasons, a set of them.
static int core_thought_of(lua_State *L) {
    const Script *script = script_of(L);
    unsigned wakes = check_self(L)->ref.id == script->thinker.id ? script->wakes : 0;
    lua_pushinteger(L, script->world->tick -
                           tempo_lag(script->world, ((const Handle *)lua_touserdata(L, 1))->ref.slot));
    wakes &= (1U << WAKE_INTERVAL) - 1;
    if ((wakes & (wakes - 1)) == 0) return 1;
    lua_newtable(L);
    for (unsigned reason = 0; reason < WAKE_INTERVAL; reason++) {
        if (!(wakes & 1U << reason)) continue;
        lua_pushboolean(L, true);
        lua_setfield(L, -2, WAKE_NAMES[reason]);
    }
    return 2;
}

// Calls a function with the agent's own random stream, whoever is running now.
static int core_as_agent(lua_State *L) {
    AgentRef agent = check_self(L)->ref;
    if (script_of(L)->borrower.id == agent.id)
        lua_call(L, lua_gettop(L) - 2, 0);
    else
        call_for_agent(L, agent, lua_gettop(L) - 2);
    return 0;
}

// Whether notes are made of that agent, and whether any are made at all.
static int core_is_explained(lua_State *L) {
    lua_pushboolean(L, is_explained(script_of(L), check_self(L)->ref.id));
    lua_pushboolean(L, script_of(L)->explained != 0);
    return 2;
}

// The agent, and a function that puts the picture of its brain into the reply.
static int core_note_brain(lua_State *L) {
    uint32_t agent = check_self(L)->ref.id;
    const Text *line = call_for_json(L, lua_gettop(L) - 2);
    const ScriptOptions *options = &script_of(L)->options;
    options->on_note(options->host.context, NOTE_BRAIN, agent, line->bytes, (size_t)line->length);
    return 0;
}

void bind_minds(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"set_alarm", core_set_alarm},
                                         {"think_within", core_think_within},
                                         {"thought_of", core_thought_of},
                                         {"as_agent", core_as_agent},
                                         {"is_explained", core_is_explained},
                                         {"note_brain", core_note_brain},
                                         {NULL, NULL}};
    sandbox_extend_core(L, FUNCTIONS);
}
