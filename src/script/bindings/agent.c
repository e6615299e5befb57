// An agent's fields, and the methods that only ask.
#include "base/maths.h"
#include "map/walls.h"
#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "script/bindings/queries.h"
#include "script/bindings/readiness.h"
#include "sim/actions.h"
#include "sim/agents.h"
#include "sim/body/turning.h"
#include "sim/combat/danger.h"
#include "sim/steering/anchors.h"
#include "sim/steering/steering.h"
#include "sim/tempo.h"
#include "sim/world/queries.h"

// Only the metamethods call these, so index 1 needs no check.
static const Handle *self(lua_State *L) {
    return lua_touserdata(L, 1);
}

// -1 if it is dead.
static int own_slot(lua_State *L) {
    AgentRef ref = self(L)->ref;
    return agent_lives(world_of(L), ref) ? ref.slot : -1;
}

static bool lives(lua_State *L) {
    return own_slot(L) >= 0;
}

static void get_id(lua_State *L) {
    lua_pushinteger(L, self(L)->ref.id);
}

static void get_robot(lua_State *L) {
    push_slot(L, SLOT_ROBOTS);
    lua_rawgeti(L, -1, handle_robot(world_of(L), self(L)) + 1);
}

static void get_world(lua_State *L) {
    push_slot(L, SLOT_WORLD);
}

static void get_team(lua_State *L) {
    int team = handle_team(world_of(L), self(L));
    lua_pushstring(L, team == NO_TEAM ? NULL : world_of(L)->teams.items[team].name.text);
}

// `now` may use `world` and `slot`.
#define NUMBER_FIELD(name, member, now)                                                                      \
    static void get_##name(lua_State *L) {                                                                   \
        const Handle *handle = self(L);                                                                      \
        const World *world = world_of(L);                                                                    \
        int slot = handle->ref.slot;                                                                         \
        push_number(L, handle->last ? handle->last->member : (now));                                         \
    }

NUMBER_FIELD(x, position.x, disc_at(world, slot)->position.x)
NUMBER_FIELD(y, position.y, disc_at(world, slot)->position.y)
NUMBER_FIELD(vx, velocity.x, disc_at(world, slot)->velocity.x)
NUMBER_FIELD(vy, velocity.y, disc_at(world, slot)->velocity.y)
NUMBER_FIELD(radius, radius, disc_at(world, slot)->radius)
NUMBER_FIELD(health, health, agent_at(world, slot)->health)
NUMBER_FIELD(full_health, full_health, agent_full_health(world, slot))
NUMBER_FIELD(times_hurt, times_hurt, agent_at(world, slot)->times_hurt)
NUMBER_FIELD(height, height, disc_at(world, slot)->height)
NUMBER_FIELD(head_yaw, head_yaw, head_at(world, slot)->yaw.angle)
NUMBER_FIELD(head_pitch, head_pitch, head_at(world, slot)->pitch.angle)
NUMBER_FIELD(facing, facing, agent_facing(world, slot))

static void get_alive(lua_State *L) {
    lua_pushboolean(L, lives(L));
}

static void get_action(lua_State *L) {
    int slot = own_slot(L);
    push_action(L, slot >= 0 ? acting_at(world_of(L), slot)->action : NO_ACTION);
}

static void get_phase(lua_State *L) {
    int slot = own_slot(L);
    lua_pushstring(L, PHASE_NAMES[slot >= 0 ? agent_phase(world_of(L), slot) : PHASE_IDLE]);
}

static void get_time_left(lua_State *L) {
    int slot = own_slot(L);
    push_number(L, slot >= 0 ? seconds_from_ticks(agent_ticks_left(world_of(L), slot)) : 0);
}

static void get_danger(lua_State *L) {
    int slot = own_slot(L);
    const World *world = world_of(L);
    Attack attack;
    if (slot < 0 || !danger_of(world, slot, &attack)) {
        lua_pushnil(L);
        return;
    }
    lua_createtable(L, 0, 6);
    push_agent(L, attack.source);
    lua_setfield(L, -2, "source");
    push_action(L, attack.action);
    lua_setfield(L, -2, "action");
    set_number(L, "time_left", seconds_from_ticks(danger_ticks_left(world, &attack)));
    set_number(L, "destabilization", attack.hit->destabilization);
    set_number(L, "x", attack.from.x);
    set_number(L, "y", attack.from.y);
}

static void get_escaping(lua_State *L) {
    lua_pushboolean(L, lives(L) && agent_is_escaping(world_of(L), self(L)->ref.slot));
}

static void get_heard(lua_State *L) {
    if (lua_getiuservalue(L, 1, OWN_HEARD) != LUA_TTABLE) lua_pushnil(L);
}

static void set_heard(lua_State *L) {
    if (!lua_isnil(L, 3) && !lua_istable(L, 3)) refuse_value(L, 3, "agent.heard", "a table or nil");
    if (!self(L)->last) lua_setiuservalue(L, 1, OWN_HEARD);
}

static void get_witnessed(lua_State *L) {
    const Witnessed *blow = lives(L) ? witnessed_at(world_of(L), self(L)->ref.slot) : NULL;
    if (!blow || !blow->has_fallen) {
        lua_pushnil(L);
        return;
    }
    push_point(L, blow->at);
    set_number(L, "time", seconds_from_ticks(blow->clock));
    if (vec_length(blow->from) > 0) set_number(L, "bearing", vec_degrees(blow->from));
    lua_pushboolean(L, blow->is_own);
    lua_setfield(L, -2, "is_own");
}

static void get_anchor(lua_State *L) {
    const World *world = world_of(L);
    int slot = self(L)->ref.slot;
    if (!lives(L) || !anchor_is_held(world, slot)) {
        lua_pushnil(L);
        return;
    }
    const Anchoring *held = anchoring_at(world, slot);
    Vec2 at = anchor_held_position(world, slot);
    lua_createtable(L, 0, 5);
    set_number(L, "x", at.x);
    set_number(L, "y", at.y);
    push_agent(L, held->target);
    lua_setfield(L, -2, "target");
    set_number(L, "layer", held->layer);
    set_number(L, "index", held->index + 1);
}

static void get_aimed_at(lua_State *L) {
    int slot = own_slot(L);
    if (slot < 0 || isnan(acting_at(world_of(L), slot)->spot.x))
        lua_pushnil(L);
    else
        push_point(L, acting_at(world_of(L), slot)->spot);
}

static void get_blocked(lua_State *L) {
    int slot = own_slot(L);
    lua_pushboolean(L, slot >= 0 && steering_is_blocked(world_of(L), slot));
}

static void get_progress(lua_State *L) {
    static const char *const NAMES[] = {NULL, "walking", "waiting", "arrived", "no_way"};
    int slot = own_slot(L);
    lua_pushstring(L, slot >= 0 ? NAMES[steering_progress(world_of(L), slot)] : NULL);
}

static void get_explaining(lua_State *L) {
    lua_pushboolean(L, is_explaining(script_of(L), self(L)->ref.id));
}

// Most of a crowd are never asked for theirs, so it is made when it is first wanted.
static void get_view(lua_State *L, int own, const char *maker) {
    if (lua_getiuservalue(L, 1, own) != LUA_TNIL) return;
    push_runtime(L, maker);
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, 1, own);
}

static void get_personality(lua_State *L) {
    get_view(L, OWN_PERSONALITY, "personality_of");
}

static void get_quirks(lua_State *L) {
    push_runtime(L, "quirks_of");
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
}

static void get_traits(lua_State *L) {
    get_view(L, OWN_TRAITS, "traits_of");
}

static void get_modifiers(lua_State *L) {
    lua_getiuservalue(L, 1, OWN_MODIFIERS);
}

static void get_attacker(lua_State *L) {
    int slot = own_slot(L);
    AgentRef attacker = slot >= 0 ? agent_at(world_of(L), slot)->attacker : (AgentRef){0};
    push_agent(L, agent_lives(world_of(L), attacker) ? attacker : (AgentRef){0});
}

static void get_target(lua_State *L) {
    lua_getiuservalue(L, 1, OWN_TARGET);
}

static void set_target(lua_State *L) {
    handle_set_target(L, optional_agent(L, 3, "agent.target"));
}

static void get_state(lua_State *L) {
    lua_getiuservalue(L, 1, OWN_STATE);
}

static void set_state(lua_State *L) {
    int slot = own_slot(L);
    if (!lua_isnil(L, 3) && lua_type(L, 3) != LUA_TSTRING)
        refuse_value(L, 3, "agent.state", "a string or nil");
    if (slot >= 0) string_copy(agent_at(world_of(L), slot)->state, LABEL_SIZE, luaL_optstring(L, 3, ""));
    if (slot >= 0 && is_heard(script_of(L), EVENT_STATE)) {
        get_state(L);
        lua_pushvalue(L, 3);
        if (!lua_rawequal(L, -1, -2)) queue_change(L, EVENT_STATE, slot);
        lua_settop(L, 3);
    }
    lua_setiuservalue(L, 1, OWN_STATE);
}

static void get_memory(lua_State *L) {
    if (lua_getiuservalue(L, 1, OWN_MEMORY) != LUA_TNIL) return;
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, 1, OWN_MEMORY);
}

static void set_memory(lua_State *L) {
    if (!lua_istable(L, 3)) refuse_value(L, 3, "agent.memory", "a table");
    lua_setiuservalue(L, 1, OWN_MEMORY);
}

static void get_time_scale(lua_State *L) {
    int slot = own_slot(L);
    push_number(L, slot >= 0 ? tempo_at(world_of(L), slot)->scale : 1);
}

static void set_time_scale(lua_State *L) {
    double scale = check_number(L, 3, "agent.time_scale", 0, TIME_SCALE_MOST);
    if (lives(L)) tempo_set_scale(world_of(L), own_slot(L), scale);
}

static Tick own_tick(lua_State *L) {
    const Handle *handle = self(L);
    return world_of(L)->tick - (handle->last ? 0 : tempo_lag(world_of(L), handle->ref.slot));
}

static void get_tick(lua_State *L) {
    lua_pushinteger(L, own_tick(L));
}

static void get_time(lua_State *L) {
    lua_pushnumber(L, seconds_from_ticks(own_tick(L)));
}

static int agent_cooldown(lua_State *L) {
    int slot = living_self(L), action = check_action(L, 2);
    Tick left = slot >= 0 ? action_ticks_to_ready(world_of(L), slot, action) : 0;
    push_number(L, left > 0 ? seconds_from_ticks(left) : 0);
    return 1;
}

static Vec2 position_of(lua_State *L, const Handle *handle) {
    return handle_position(world_of(L), handle);
}

static int agent_distance_to(lua_State *L) {
    Vec2 from = position_of(L, check_self(L));
    push_number(L, vec_distance(from, position_of(L, check_agent(L, 2, "the other"))));
    return 1;
}

static int agent_bearing_to(lua_State *L) {
    Vec2 from = position_of(L, check_self(L));
    const Handle *other = class_test(L, 2, &AGENT_CLASS);
    Vec2 to = other ? position_of(L, other) : check_point_table(L, 2, "the other, if it is no agent,");
    push_number(L, vec_degrees(vec_sub(to, from)));
    return 1;
}

static int agent_has_line_to(lua_State *L) {
    Vec2 from = position_of(L, check_self(L));
    lua_pushboolean(L, walls_can_see(world_of(L)->map, from, position_of(L, check_agent(L, 2, "the other"))));
    return 1;
}

static int agent_can_see(lua_State *L) {
    agent_has_line_to(L);
    if (lives(L) &&
        !agent_has_in_view(world_of(L), self(L)->ref.slot, position_of(L, check_agent(L, 2, "the other"))))
        lua_pushboolean(L, false);
    return 1;
}

static int agent_tostring(lua_State *L) {
    lua_pushfstring(L, "%s #%I", world_of(L)->robot_specs.items[handle_robot(world_of(L), self(L))].name.text,
                    (lua_Integer)self(L)->ref.id);
    return 1;
}

static const Field FIELDS[] = {
    {"id", get_id, NULL},
    {"robot", get_robot, NULL},
    {"world", get_world, NULL},
    {"team", get_team, NULL},
    {"x", get_x, NULL},
    {"y", get_y, NULL},
    {"vx", get_vx, NULL},
    {"vy", get_vy, NULL},
    {"facing", get_facing, NULL},
    {"radius", get_radius, NULL},
    {"health", get_health, NULL},
    {"full_health", get_full_health, NULL},
    {"times_hurt", get_times_hurt, NULL},
    {"height", get_height, NULL},
    {"head_yaw", get_head_yaw, NULL},
    {"head_pitch", get_head_pitch, NULL},
    {"modifiers", get_modifiers, NULL},
    {"attacker", get_attacker, NULL},
    {"alive", get_alive, NULL},
    {"action", get_action, NULL},
    {"aimed_at", get_aimed_at, NULL},
    {"phase", get_phase, NULL},
    {"time_left", get_time_left, NULL},
    {"danger", get_danger, NULL},
    {"escaping", get_escaping, NULL},
    {"heard", get_heard, set_heard},
    {"witnessed", get_witnessed, NULL},
    {"anchor", get_anchor, NULL},
    {"blocked", get_blocked, NULL},
    {"progress", get_progress, NULL},
    {"explaining", get_explaining, NULL},
    {"personality", get_personality, NULL},
    {"quirks", get_quirks, NULL},
    {"traits", get_traits, NULL},
    {"target", get_target, set_target},
    {"state", get_state, set_state},
    {"memory", get_memory, set_memory},
    {"time_scale", get_time_scale, set_time_scale},
    {"tick", get_tick, NULL},
    {"time", get_time, NULL},
    {NULL, NULL, NULL},
};

static const Method QUESTIONS[] = {
    {"cooldown", agent_cooldown, 1},       {"distance_to", agent_distance_to, 1},
    {"bearing_to", agent_bearing_to, 1},   {"can_see", agent_can_see, 1},
    {"has_line_to", agent_has_line_to, 1}, {NULL, NULL, 0},
};

static const Method *const METHODS[] = {QUESTIONS,         ORDER_METHODS,  OVERLAY_METHODS, CARRIER_METHODS,
                                        RESUME_METHODS,    HEALTH_METHODS, METER_METHODS,   AVOIDANCE_METHODS,
                                        READINESS_METHODS, TEAM_METHODS,   ENEMY_METHODS,   NULL};

// For a what-if question, which is undone afterwards: there it may stand in a wall.
static int core_displace(lua_State *L) {
    int slot = living_self(L);
    if (slot < 0) return 0;
    disc_at(world_of(L), slot)->position = check_point(L, 2);
    queries_note_placed(world_of(L), slot);
    return 0;
}

// Unlike a wound or a cure, it is no event.
static int core_set_health(lua_State *L) {
    int slot = living_self(L);
    if (slot >= 0) agent_at(world_of(L), slot)->health = luaL_checknumber(L, 2);
    return 0;
}

static int core_end_climax_in(lua_State *L) {
    int slot = living_self(L);
    if (slot >= 0) action_end_climax_in(world_of(L), slot, luaL_checkinteger(L, 2));
    return 0;
}

void bind_agents(lua_State *L) {
    sandbox_extend_core(L, (const luaL_Reg[]){{"displace", core_displace},
                                              {"set_health", core_set_health},
                                              {"end_climax_in", core_end_climax_in},
                                              {NULL, NULL}});
    class_push_metatable(L, &AGENT_CLASS, (Members){FIELDS, METHODS, agent_tostring});
    set_slot(L, SLOT_AGENT_CLASS);
    bind_overlays(L);
    bind_minds(L);
    bind_native(L);
    bind_lottery(L);
    bind_contagion(L);
    bind_agent_snapshots(L);
}
