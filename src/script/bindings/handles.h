// Agents as Lua values. Each agent has one handle for good. It holds an id, never a pointer, and when the
// agent's slot is freed it keeps the last values.
#pragma once

#include "script/bindings/binding.h"
#include "script/bindings/class.h"
#include "sim/actions.h"

// A handle's user values.
enum {
    OWN_MEMORY = 1,
    OWN_PERSONALITY,
    OWN_MODIFIERS,
    OWN_TARGET,
    OWN_STATE,
    OWN_TRAITS,
    OWN_HEARD,
    // In its place once the slot is freed: its LastValues, whose own user value is its last levels.
    OWN_REMAINS = OWN_HEARD,
    OWN_COUNT = OWN_REMAINS
};

typedef struct {
    Vec2 position, velocity;
    double facing, radius, health, full_health, height, head_yaw, head_pitch;
    int robot, team;
    uint32_t times_hurt;
} LastValues;

typedef struct {
    ObjectHeader header;
    AgentRef ref;
    const LastValues *last; // NULL until its slot is freed
} Handle;

// What a script holds of a hazard or an emitter.
typedef struct {
    ObjectHeader header;
    uint32_t id;
} Ticket;

extern const Class AGENT_CLASS, WORLD_CLASS, HAZARD_CLASS, EMITTER_CLASS;

// Makes and pushes one, of either of the last two classes.
Ticket *ticket_create(lua_State *L, const Class *class);
LastValues handle_values(const World *world, const Handle *handle);
// Makes and pushes the handle of an agent whose slot was freed before the fight was saved.
void handle_create_retired(lua_State *L, uint32_t id, LastValues values);

// Makes and pushes the handle of a new agent.
void handle_create(lua_State *L, int slot);
void handle_retire(lua_State *L, int slot);
// nil for nobody.
void push_agent(lua_State *L, AgentRef ref);

// For the agent at index 1. Pops the target's own handle, or nil.
void handle_set_target(lua_State *L, AgentRef target);

Handle *check_agent(lua_State *L, int index, const char *what);
// Nobody for nil.
AgentRef optional_agent(lua_State *L, int index, const char *what);

// These give its value now, or as it was when its slot was freed.
static inline Vec2 handle_position(const World *world, const Handle *handle) {
    return handle->last ? handle->last->position : disc_at(world, handle->ref.slot)->position;
}

static inline double handle_radius(const World *world, const Handle *handle) {
    return handle->last ? handle->last->radius : disc_at(world, handle->ref.slot)->radius;
}

static inline int handle_robot(const World *world, const Handle *handle) {
    return handle->last ? handle->last->robot : agent_at(world, handle->ref.slot)->robot;
}

static inline int handle_team(const World *world, const Handle *handle) {
    return handle->last ? handle->last->team : agent_at(world, handle->ref.slot)->team;
}

static inline Handle *check_self(lua_State *L) {
    return class_self(L, &AGENT_CLASS);
}

static inline World *check_world(lua_State *L) {
    class_self(L, &WORLD_CLASS);
    return world_of(L);
}

// The slot of the agent that an order was given to, or -1 if it is dead.
static inline int living_self(lua_State *L) {
    AgentRef self = check_self(L)->ref;
    return agent_lives(world_of(L), self) ? self.slot : -1;
}

// Pushes an order's answer: true, or false and the reason.
int push_result(lua_State *L, OrderResult result);
// The answer to an order that only death can refuse.
int push_done(lua_State *L, int slot);
