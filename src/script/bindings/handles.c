#include "script/bindings/handles.h"

#include "script/bindings/arguments.h"
#include "script/sandbox/blame.h"
#include "sim/agents.h"
#include "sim/body/turning.h"

const Class AGENT_CLASS = {"agent", "keep your own values in agent.memory"};
const Class WORLD_CLASS = {"world", "keep your own values in world.memory"};
const Class HAZARD_CLASS = {"hazard", "to change one, remove it and make another"};
const Class EMITTER_CLASS = {"emitter", "to change one, remove it and make another"};

Ticket *ticket_create(lua_State *L, const Class *class) {
    Ticket *ticket = class_new(L, class, sizeof *ticket, 0);
    push_slot(L, class == &HAZARD_CLASS ? SLOT_HAZARD_CLASS : SLOT_EMITTER_CLASS);
    lua_setmetatable(L, -2);
    return ticket;
}

void handle_create(lua_State *L, int slot) {
    Handle *handle = class_new(L, &AGENT_CLASS, sizeof *handle, OWN_COUNT);
    handle->ref = agent_ref(world_of(L), slot);
    push_slot(L, SLOT_AGENT_CLASS);
    lua_setmetatable(L, -2);
    push_slot(L, SLOT_HANDLES);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, slot + 1);
    lua_pop(L, 1);
}

static LastValues last_values(const World *world, int slot) {
    const Agent *agent = agent_at(world, slot);
    const Disc *disc = disc_at(world, slot);
    const Head *head = head_at(world, slot);
    return (LastValues){disc->position, disc->velocity,  agent_facing(world, slot),
                        disc->radius,   agent->health,   agent_full_health(world, slot),
                        disc->height,   head->yaw.angle, head->pitch.angle,
                        agent->robot,   agent->team,     agent->times_hurt};
}

LastValues handle_values(const World *world, const Handle *handle) {
    return handle->last ? *handle->last : last_values(world, handle->ref.slot);
}

// Whether it exists is asked of slot 0, so there has to be one.
void handle_create_retired(lua_State *L, uint32_t id, LastValues values) {
    World *world = world_of(L);
    if (world->agents.count == 0) LIST_PUSH(world->free_slots, world_take_slot(world));
    Handle *handle = class_new(L, &AGENT_CLASS, sizeof *handle, OWN_COUNT);
    handle->ref.id = id;
    push_slot(L, SLOT_AGENT_CLASS);
    lua_setmetatable(L, -2);
    LastValues *last = lua_newuserdatauv(L, sizeof *last, 1);
    *last = values;
    handle->last = last;
    lua_setiuservalue(L, -2, OWN_REMAINS);
}

// With its handle on top. A game reads the events of a step after the dead have gone.
static void keep_for_game(lua_State *L, uint32_t id) {
    push_slot(L, SLOT_DEPARTED);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, id);
    lua_pop(L, 1);
    script_of(L)->progress->has_departed = true;
}

// Into its remains, which are on top.
static void keep_last_levels(lua_State *L, int slot) {
    const World *world = world_of(L);
    for (int pathogen = 0; pathogen < world->outbreaks.count; pathogen++) {
        const Carrier *carrier = carrier_find(world, pathogen, slot);
        if (!carrier || carrier->level == 0) continue;
        if (lua_getiuservalue(L, -1, 1) == LUA_TNIL) {
            lua_pop(L, 1);
            lua_newtable(L);
        }
        lua_pushnumber(L, carrier->level);
        lua_rawseti(L, -2, pathogen + 1);
        lua_setiuservalue(L, -2, 1);
    }
}

void handle_retire(lua_State *L, int slot) {
    push_slot(L, SLOT_HANDLES);
    lua_rawgeti(L, -1, slot + 1);
    Handle *handle = lua_touserdata(L, -1);
    if (handle) {
        LastValues *last = lua_newuserdatauv(L, sizeof *last, 1);
        *last = last_values(world_of(L), slot);
        handle->last = last;
        keep_last_levels(L, slot);
        lua_setiuservalue(L, -2, OWN_REMAINS);
        lua_pushboolean(L, false);
        lua_rawseti(L, -3, slot + 1);
        if (script_of(L)->options.hosted) keep_for_game(L, handle->ref.id);
    }
    lua_pop(L, 2);
}

void push_agent(lua_State *L, AgentRef ref) {
    if (!agent_exists(world_of(L), ref)) {
        lua_pushnil(L);
        return;
    }
    push_slot(L, SLOT_HANDLES);
    lua_rawgeti(L, -1, ref.slot + 1);
    lua_replace(L, -2);
}

void handle_set_target(lua_State *L, AgentRef target) {
    int slot = living_self(L);
    if (slot >= 0) agent_set_target(world_of(L), slot, target);
    lua_setiuservalue(L, 1, OWN_TARGET);
}

Handle *check_agent(lua_State *L, int index, const char *what) {
    Handle *handle = class_test(L, index, &AGENT_CLASS);
    if (!handle && index == 2 && lua_isnone(L, index))
        blame_raise(L, "%s is missing; a method is called with a colon, as in agent:method(other)", what);
    if (!handle) refuse_value(L, index, what, "an agent");
    return handle;
}

AgentRef optional_agent(lua_State *L, int index, const char *what) {
    return lua_isnoneornil(L, index) ? (AgentRef){0} : check_agent(L, index, what)->ref;
}

int push_result(lua_State *L, OrderResult result) {
    lua_pushboolean(L, result == ORDER_OK);
    if (result == ORDER_OK) return 1;
    lua_pushstring(L, ORDER_RESULT_NAMES[result]);
    return 2;
}

int push_done(lua_State *L, int slot) {
    return push_result(L, slot < 0 ? ORDER_DEAD : ORDER_OK);
}
