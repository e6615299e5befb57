// An agent's personality and overlays. Lua works out what they come to, and the core is told the result.
#include "script/bindings/handles.h"
#include "script/bindings/read_specs.h"
#include "sim/agents.h"
#include "sim/tempo.h"

static int call_runtime(lua_State *L, const char *name) {
    check_self(L);
    lua_settop(L, 3);
    push_runtime(L, name);
    lua_insert(L, 1);
    lua_call(L, 3, LUA_MULTRET);
    return lua_gettop(L);
}

static int agent_add_overlay(lua_State *L) {
    return call_runtime(L, "add_overlay");
}

static int agent_remove_overlay(lua_State *L) {
    return call_runtime(L, "remove_overlay");
}

static int agent_has_overlay(lua_State *L) {
    return call_runtime(L, "has_overlay");
}

const Method OVERLAY_METHODS[] = {{"add_overlay", agent_add_overlay, 2},
                                  {"remove_overlay", agent_remove_overlay, 1},
                                  {"has_overlay", agent_has_overlay, 1},
                                  {NULL, NULL, 0}};

static int core_set_notice_delay(lua_State *L) {
    int slot = living_self(L);
    if (slot >= 0)
        tempo_set_notice_delay(
            world_of(L), slot,
            (uint16_t)ticks_from_seconds(lesser(lua_tonumber(L, 2), (double)UINT16_MAX / TICKS_PER_SECOND)));
    return 0;
}

// nil if nobody has asked for it yet.
static int core_personality_view(lua_State *L) {
    check_self(L);
    lua_getiuservalue(L, 1, OWN_PERSONALITY);
    return 1;
}

// The agent, its modifiers, the overlays' names, and its own tick on which the first of them ends.
static int core_set_modifiers(lua_State *L) {
    AgentRef ref = check_self(L)->ref;
    World *world = world_of(L);
    if (agent_lives(world, ref)) {
        OverlayTotal overlays = {0};
        string_copy(overlays.names, LABEL_SIZE, luaL_checkstring(L, 3));
        mind_at(world, ref.slot)->overlay_ends =
            lua_isnoneornil(L, 4) ? 0 : lua_tointeger(L, 4) + tempo_at(world, ref.slot)->lag;
        lua_settop(L, 2);
        overlays.modifiers = read_modifiers(L);
        agent_set_overlays(world, ref.slot, &overlays);
    }
    lua_settop(L, 2);
    lua_setiuservalue(L, 1, OWN_MODIFIERS);
    return 0;
}

// The first tick that something done now affects.
// The agent's own.
static int core_clock(lua_State *L) {
    int slot = living_self(L);
    lua_pushinteger(L, world_of(L)->clock - (slot < 0 ? 0 : tempo_lag(world_of(L), slot)));
    return 1;
}

void bind_overlays(lua_State *L) {
    sandbox_extend_core(L, (const luaL_Reg[]){{"set_notice_delay", core_set_notice_delay},
                                              {"personality_view", core_personality_view},
                                              {"set_modifiers", core_set_modifiers},
                                              {"clock", core_clock},
                                              {NULL, NULL}});
}
