#include "script/brains.h"

#include "script/bindings/handles.h"
#include "script/sandbox/limits.h"

// The stack has SLOT_THINKERS at index 2, and the handles and the world after it.
enum { THINKERS = 2, HANDLES, THE_WORLD };
enum { BRAIN_THINK = 1, BRAIN_INTERVAL, BRAIN_NAME };

static void think(lua_State *L, Thinker thinker) {
    World *world = world_of(L);
    const Agent *agent = agent_at(world, thinker.slot);
    // An earlier brain in this tick may have killed it, or made it another robot.
    if (!agent->alive || !robot_at(world, thinker.slot)->thinks) return;
    lua_geti(L, THINKERS, agent->robot + 1);
    lua_rawgeti(L, THE_WORLD + 1, BRAIN_INTERVAL);
    mind_rest(world, thinker, ticks_from_seconds(lua_tonumber(L, -1)));
    Script *script = script_of(L);
    if (script->options.host.profile) {
        lua_rawgeti(L, THE_WORLD + 1, BRAIN_NAME);
        script->options.host.profile->brain = lua_tostring(L, -1);
    }
    bool is_traced = script->tracer.agent == agent->id && script->tracer.follows_lines;
    if (script->tracer.agent == agent->id) script->tracer.thought_at = world->tick;
    if (is_traced) push_runtime(L, "trace_thought");
    lua_rawgeti(L, THE_WORLD + 1, BRAIN_THINK);
    lua_rawgeti(L, HANDLES, thinker.slot + 1);
    lua_pushvalue(L, THE_WORLD);
    lua_pushstring(L, WAKE_NAMES[thinker.reason]);
    script->thinker = agent_ref(world, thinker.slot);
    script->wakes = thinker.wakes;
    call_for_agent(L, script->thinker, 3 + is_traced);
    lua_settop(L, THE_WORLD);
}

// The order is shuffled, so the processor cannot guess whose parts come next.
static void prefetch_parts(const World *world, int slot) {
    for (size_t offset = 0; offset < sizeof(Agent); offset += CACHE_LINE)
        __builtin_prefetch((const char *)agent_at(world, slot) + offset);
    __builtin_prefetch(disc_at(world, slot));
    __builtin_prefetch(mind_at(world, slot));
    __builtin_prefetch(acting_at(world, slot));
    __builtin_prefetch(lists_at(world, slot));
    __builtin_prefetch(anchoring_at(world, slot));
}

static int think_on(lua_State *L) {
    const Thinkers *thinkers = &script_of(L)->thinkers;
    lua_settop(L, 1);
    push_slot(L, SLOT_THINKERS);
    push_slot(L, SLOT_HANDLES);
    push_slot(L, SLOT_WORLD);
    for (int i = script_of(L)->next_thinker; i < thinkers->count; i++) {
        prefetch_parts(world_of(L), thinkers->items[int_min(i + 1, thinkers->count - 1)].slot);
        limits_restart_clock(sandbox_of(L));
        think(L, thinkers->items[i]);
    }
    return 0;
}

// In a game, the others think on from where one has failed.
int run_brains(lua_State *L) {
    Script *script = script_of(L);
    script->next_thinker = 0;
    if (!script->is_guarded) return think_on(L);
    Random stream = script->sandbox->state->random;
    for (lua_pushcfunction(L, think_on); !call_guarded(L, 0, 0, true); lua_pushcfunction(L, think_on)) {
        script->sandbox->state->random = stream;
        script->borrower = (AgentRef){0};
        mind_break_down(script->world, script->thinker.slot);
        while (script->next_thinker < script->thinkers.count &&
               script->thinkers.items[script->next_thinker++].slot != script->thinker.slot) {
        }
    }
    return 0;
}
