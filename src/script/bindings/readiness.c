#include "script/bindings/readiness.h"

#include "map/walls.h"
#include "script/bindings/arguments.h"
#include "script/stdlib/libraries.h"
#include "sim/combat/friendly_fire.h"
#include "sim/meters.h"

// A cost in a meter that the robot lacks is a mistake, and not just too high.
static void check_meters(lua_State *L, int slot, int action, const Amounts *amounts) {
    const World *world = world_of(L);
    for (int i = 0; i < amounts->count; i++) {
        if (meter_find(robot_at(world, slot), amounts->meters[i])) continue;
        push_runtime(L, "check_cost");
        push_robot(L, agent_at(world, slot)->robot);
        push_action(L, action);
        lua_call(L, 2, 0);
        return;
    }
}

static OrderResult can_start(const World *world, AgentRef self, int action, AgentRef target) {
    OrderResult result =
        agent_lives(world, self) ? action_can_start(world, self.slot, action, target) : ORDER_DEAD;
    return result == ORDER_RANGE ? ORDER_UNAVAILABLE : result;
}

// The hook may itself give orders, so the core is asked again after it.
OrderResult may_start(lua_State *L, AgentRef self, int action, AgentRef target) {
    OrderResult result = can_start(world_of(L), self, action, target);
    if (action == NO_ACTION) return result;
    const ActionSpec *spec = &world_of(L)->action_specs.items[action];
    if (result == ORDER_COST) check_meters(L, self.slot, action, &spec->cost);
    if (result != ORDER_OK) return result;
    if (spec->restores.count > 0) check_meters(L, self.slot, action, &spec->restores);
    if (!push_hook(L, SLOT_ACTION_VALUES, action, "available")) return result;
    push_agent(L, self);
    push_agent(L, target);
    lua_call(L, 2, 1);
    return lua_toboolean(L, -1) ? can_start(world_of(L), self, action, target) : ORDER_UNAVAILABLE;
}

// One action, given without its braces, has the length 0 but a name.
int check_actions(lua_State *L) {
    if (!lua_istable(L, 2)) refuse_value(L, 2, "the actions", "a list");
    int count = (int)lua_rawlen(L, 2);
    if (count > 0) return count;
    lua_pushvalue(L, 2);
    library_see_through(L, lua_gettop(L));
    count = (int)luaL_len(L, -1);
    if (count > 0) lua_copy(L, -1, 2);
    if (count == 0 && lua_getfield(L, 2, "name") != LUA_TNIL)
        refuse_value(L, 2, "the actions", "a list in braces");
    return count;
}

static int listed_action(lua_State *L, int index) {
    lua_geti(L, 2, index);
    int action = check_action(L, -1);
    lua_pop(L, 1);
    return action;
}

const char *veto_of(lua_State *L, int slot, int action, AgentRef target, int layer, bool closing_in) {
    World *world = world_of(L);
    const ActionSpec *spec = &world->action_specs.items[action];
    if (slot < 0 || (target.id && !agent_lives(world, target))) return ORDER_RESULT_NAMES[ORDER_DEAD];
    if (layer >= 0 && !(spec->layers & 1U << (unsigned)layer)) return "layer";
    OrderResult result = action_veto(world, slot, action, target, closing_in);
    if (result == ORDER_COST) check_meters(L, slot, action, &spec->cost);
    if (result != ORDER_OK) return ORDER_RESULT_NAMES[result];
    bool is_risky = hit_hurts_allies(&spec->rules.hit) && target.id && !closing_in;
    return is_risky && friendly_fire_victim(world, slot, action, target.slot) >= 0 ? "ally" : NULL;
}

static int agent_vetoes(lua_State *L) {
    int slot = living_self(L);
    AgentRef target = optional_agent(L, 3, "the target");
    bool closing_in = lua_toboolean(L, 5);
    int layer = (int)optional_number(L, 4, "the layer", 0, ANCHOR_LAYERS - 1, -1);
    int count = check_actions(L);
    lua_createtable(L, count, 0);
    for (int index = 1; index <= count; index++) {
        const char *veto = veto_of(L, slot, listed_action(L, index), target, layer, closing_in);
        if (veto)
            lua_pushstring(L, veto);
        else
            lua_pushboolean(L, false);
        lua_rawseti(L, -2, index);
    }
    return 1;
}

static int agent_can_hit(lua_State *L) {
    int slot = living_self(L);
    AgentRef target = check_agent(L, 3, "the target")->ref;
    const World *world = world_of(L);
    int count = check_actions(L);
    bool lands = false;
    double reach = -1;
    for (int index = 1; index <= count && slot >= 0 && agent_lives(world, target); index++) {
        int action = listed_action(L, index);
        lands = lands || action_can_hit(world, slot, action, target.slot);
        reach = greater(reach, action_reach(world, slot, action));
    }
    lua_pushboolean(L, lands && walls_can_see(world->map, disc_at(world, slot)->position,
                                              disc_at(world, target.slot)->position));
    push_number(L, reach < 0 ? 0 : reach + disc_at(world, target.slot)->radius);
    return 2;
}

static int agent_ally_in_the_way(lua_State *L) {
    int slot = living_self(L), action = check_action(L, 2);
    AgentRef target = check_agent(L, 3, "the target")->ref;
    World *world = world_of(L);
    int ally =
        slot >= 0 && agent_lives(world, target) ? friendly_fire_victim(world, slot, action, target.slot) : -1;
    push_agent(L, ally < 0 ? (AgentRef){0} : agent_ref(world, ally));
    return 1;
}

const Method READINESS_METHODS[] = {{"vetoes", agent_vetoes, 4},
                                    {"can_hit", agent_can_hit, 2},
                                    {"ally_in_the_way", agent_ally_in_the_way, 2},
                                    {NULL, NULL, 0}};
