// The methods that change an agent. Each returns true, or false and a reason.
#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "script/bindings/readiness.h"
#include "sim/agents.h"
#include "sim/body/springs.h"
#include "sim/body/turning.h"
#include "sim/motion/flight.h"
#include "sim/steering/anchors.h"
#include "sim/steering/steering.h"

static double check_degrees(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TNUMBER) refuse_value(L, index, what, "an agent or an angle in degrees");
    return check_number(L, index, what, -AMOUNT_MOST, AMOUNT_MOST);
}

// An action is aimed at an agent, at a point, along an angle, or not at all.
static int act(lua_State *L, bool starts) {
    AgentRef self = check_self(L)->ref;
    int action = check_action(L, 2), aim = lua_type(L, 3);
    double degrees = aim == LUA_TNUMBER ? check_degrees(L, 3, "the target") : 0;
    Vec2 point = aim == LUA_TTABLE ? check_point_table(L, 3, "the target, if it is no agent,") : vec(0, 0);
    AgentRef target =
        aim == LUA_TNUMBER || aim == LUA_TTABLE ? (AgentRef){0} : optional_agent(L, 3, "the target");
    OrderResult result = may_start(L, self, action, target);
    if (result == ORDER_OK && aim == LUA_TTABLE &&
        !action_has_in_range(world_of(L), self.slot, action, point))
        result = ORDER_UNAVAILABLE;
    if (result != ORDER_OK || !starts) return push_result(L, result);
    if (aim == LUA_TNUMBER) agent_turn_to_angle(world_of(L), self.slot, degrees);
    action_start(world_of(L), self.slot, action, target, aim == LUA_TTABLE ? &point : NULL);
    return push_result(L, result);
}

static int order_act(lua_State *L) {
    return act(L, true);
}

static int agent_can_act(lua_State *L) {
    return act(L, false);
}

static int order_approach(lua_State *L) {
    static const char *const OPTIONS[] = {"action", "distance", "anchor_within", NULL};
    AgentRef self = check_self(L)->ref;
    Steering order = {.speed = -1, .face = FACE_AGENT, .subject = check_agent(L, 2, "the target")->ref};
    int first = check_options(L, 3, "option", OPTIONS);
    int action = lua_isnil(L, first) ? NO_ACTION : check_action(L, first);
    order.distance = optional_number(L, first + 1, "distance", 0, WORLD_EXTENT, -1);
    order.within = optional_number(L, first + 2, "anchor_within", 0, WORLD_EXTENT, -1);
    order.mode = order.within < 0 ? STEER_TO_AGENT : STEER_TO_ANCHOR;
    OrderResult result = may_start(L, self, action, order.subject);
    if (result == ORDER_OK) steering_approach(world_of(L), self.slot, &order, action);
    return push_result(L, result);
}

static void read_face(lua_State *L, int index, Steering *order) {
    const Handle *faced = class_test(L, index, &AGENT_CLASS);
    if (faced) order->subject = faced->ref;
    bool travel = lua_isnil(L, index) || (lua_isboolean(L, index) && lua_toboolean(L, index));
    order->face = faced ? FACE_AGENT : travel ? FACE_TRAVEL : FACE_FIXED;
    order->facing =
        order->face == FACE_FIXED && !lua_isboolean(L, index) ? check_degrees(L, index, "face") : NAN;
}

static int steer(lua_State *L, SteerMode mode, OrderResult (*give)(World *, int, const Steering *)) {
    static const char *const OPTIONS[] = {"speed", "face", NULL};
    AgentRef self = check_self(L)->ref;
    World *world = world_of(L);
    Steering order = {
        .mode = mode, .face = FACE_TRAVEL, .facing = NAN, .speed = -1, .goal = check_point(L, 2)};
    if (mode == STEER_ALONG && vec_length(order.goal) > 1) order.goal = vec_unit(order.goal, order.goal);
    if (!lua_isnoneornil(L, 4)) {
        int first = check_options(L, 4, "option", OPTIONS);
        order.speed = optional_number(L, first, "speed", 0, SPEED_MOST, -1);
        read_face(L, first + 1, &order);
    }
    OrderResult result = agent_lives(world, self) ? give(world, self.slot, &order) : ORDER_DEAD;
    return push_result(L, result);
}

static int order_move_to(lua_State *L) {
    return steer(L, STEER_TO_POINT, steering_move_to);
}

static int order_walk(lua_State *L) {
    return steer(L, STEER_ALONG, steering_walk);
}

static int order_jump(lua_State *L) {
    AgentRef self = check_self(L)->ref;
    World *world = world_of(L);
    double speed = check_number(L, 2, "the upward speed", 0, SPEED_MOST);
    OrderResult result = agent_lives(world, self) ? agent_can_cut_in(world, self.slot) : ORDER_DEAD;
    if (result != ORDER_OK) return push_result(L, result);
    action_end(world, self.slot, END_CANCELLED);
    flight_jump(world, self.slot, speed);
    return push_result(L, result);
}

static int order_stop(lua_State *L) {
    AgentRef self = check_self(L)->ref;
    World *world = world_of(L);
    if (!agent_lives(world, self)) return push_result(L, ORDER_DEAD);
    steering_stop(world, self.slot);
    if (agent_can_obey(world, self.slot) == ORDER_OK) action_yield_to_legs(world, self.slot);
    return push_result(L, ORDER_OK);
}

static int order_face(lua_State *L) {
    AgentRef self = check_self(L)->ref;
    World *world = world_of(L);
    const Handle *other = class_test(L, 2, &AGENT_CLASS);
    double degrees = other ? 0 : check_degrees(L, 2, "what to face");
    if (!agent_lives(world, self) || (other && !agent_lives(world, other->ref)))
        return push_result(L, ORDER_DEAD);
    if (agent_phase(world, self.slot) == PHASE_STUNNED) return push_result(L, ORDER_STUNNED);
    if (agent_is_attacking(world, self.slot)) return push_result(L, ORDER_BUSY);
    if (other)
        agent_turn_to(
            world, self.slot,
            vec_sub(disc_at(world, other->ref.slot)->position, disc_at(world, self.slot)->position));
    else
        agent_turn_to_angle(world, self.slot, degrees);
    return push_result(L, ORDER_OK);
}

static int order_cancel(lua_State *L) {
    int slot = living_self(L);
    if (slot >= 0) action_end(world_of(L), slot, END_CANCELLED);
    return push_done(L, slot);
}

static int order_feint(lua_State *L) {
    int slot = living_self(L);
    Tick ticks = ticks_from_seconds(check_number(L, 2, "seconds", 0, SECONDS_MOST));
    if (slot < 0) return push_done(L, slot);
    if (agent_phase(world_of(L), slot) != PHASE_STARTUP) return push_result(L, ORDER_UNAVAILABLE);
    action_feint(world_of(L), slot, ticks);
    return push_done(L, slot);
}

static int order_teleport(lua_State *L) {
    int slot = living_self(L);
    Vec2 to = check_point(L, 2);
    if (slot >= 0) agent_place(world_of(L), slot, to);
    return push_done(L, slot);
}

static int order_jolt(lua_State *L) {
    int slot = living_self(L);
    double yaw = check_number(L, 2, "the yaw rate", -AMOUNT_MOST, AMOUNT_MOST);
    double pitch = optional_number(L, 3, "the pitch rate", -AMOUNT_MOST, AMOUNT_MOST, 0);
    if (slot >= 0) springs_jolt(world_of(L), slot, yaw, pitch);
    return push_done(L, slot);
}

static int order_remove(lua_State *L) {
    int slot = living_self(L);
    if (slot >= 0) agent_remove(world_of(L), slot);
    return push_done(L, slot);
}

static int order_become(lua_State *L) {
    int slot = living_self(L), robot = check_robot(L, 2);
    if (slot < 0) return push_done(L, slot);
    World *world = world_of(L);
    lua_pushstring(L, robot_at(world, slot)->name.text);
    lua_pushstring(L, world->robot_specs.items[robot].name.text);
    if (robot != agent_at(world, slot)->robot) queue_change(L, EVENT_BECOME, slot);
    agent_become(world, slot, robot);
    push_runtime(L, "follow_robot");
    lua_pushvalue(L, 1);
    lua_call(L, 1, 0);
    return push_done(L, slot);
}

static unsigned check_layers(lua_State *L, int index) {
    if (!lua_istable(L, index)) refuse_value(L, index, "layers", "a list such as { 0, 1 }");
    unsigned layers = 0;
    for (int i = 1; lua_geti(L, index, i) != LUA_TNIL; i++, lua_pop(L, 1))
        layers |= 1U << (unsigned)check_number(L, -1, "a layer", 0, ANCHOR_LAYERS - 1);
    return layers;
}

static int order_claim_anchor(lua_State *L) {
    int slot = living_self(L);
    AgentRef target = check_agent(L, 2, "the target")->ref;
    unsigned layers = check_layers(L, 3);
    if (slot < 0 || !agent_lives(world_of(L), target)) return push_result(L, ORDER_DEAD);
    ClaimResult result = anchor_claim(world_of(L), slot, target.slot, layers);
    if (result == CLAIM_OK) return push_result(L, ORDER_OK);
    lua_pushboolean(L, false);
    lua_pushstring(L, result == CLAIM_ALL_TAKEN ? "taken" : "no_room");
    return 2;
}

static int order_release_anchor(lua_State *L) {
    int slot = living_self(L);
    if (slot >= 0) anchor_release(world_of(L), slot);
    return push_done(L, slot);
}

static int order_explain(lua_State *L) {
    int slot = living_self(L);
    if (!lua_istable(L, 2)) refuse_value(L, 2, "the explanation", "a table");
    if (slot < 0) return push_done(L, slot);
    push_runtime(L, "note_decision");
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    lua_call(L, 2, 1);
    queue_report(L, EVENT_DECISION, slot);
    return push_done(L, slot);
}

static int order_note_choice(lua_State *L) {
    int slot = living_self(L), action = check_action(L, 2);
    if (slot >= 0) world_emit(world_of(L), EVENT_CHOICE, slot)->action = action;
    return push_done(L, slot);
}

const Method ORDER_METHODS[] = {
    {"act", order_act, 2},
    {"can_act", agent_can_act, 2},
    {"approach", order_approach, 2},
    {"cancel", order_cancel, 0},
    {"feint", order_feint, 1},
    {"move_to", order_move_to, 3},
    {"walk", order_walk, 3},
    {"jump", order_jump, 1},
    {"jolt", order_jolt, 2},
    {"stop", order_stop, 0},
    {"face", order_face, 1},
    {"teleport", order_teleport, 2},
    {"remove", order_remove, 0},
    {"become", order_become, 1},
    {"claim_anchor", order_claim_anchor, 2},
    {"release_anchor", order_release_anchor, 0},
    {"explain", order_explain, 1},
    {"note_choice", order_note_choice, 1},
    {NULL, NULL, 0},
};
