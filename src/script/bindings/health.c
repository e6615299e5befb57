// The orders that hurt, heal and stagger an agent without a blow.
#include "sim/health.h"
#include "map/walls.h"
#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "sim/agents.h"
#include "sim/combat/blows.h"
#include "sim/witnesses.h"

// The source may have gone for good, as a poisoner can. Its handle still serves to name it.
static void name_source(lua_State *L, int index) {
    const World *world = world_of(L);
    Event *event = &LIST_LAST(world->events);
    const Handle *by = class_test(L, index, &AGENT_CLASS);
    event->harm = harm_to(world, event->agent.slot, by ? handle_robot(world, by) : NO_ROBOT,
                          by ? handle_team(world, by) : NO_TEAM);
    AgentRef source = optional_agent(L, index, "source");
    if (agent_exists(world, source)) event->source = source;
    if (!source.id || event->source.id) return;
    lua_createtable(L, 0, 5);
    lua_pushvalue(L, index);
    lua_setfield(L, -2, "source");
    event->report = file_report(L);
}

// Harm from behind a wall, as by a poison, shows no direction.
static void tell_witnesses(World *world, int slot, const Handle *source) {
    Vec2 at = disc_at(world, slot)->position, from = source ? handle_position(world, source) : at;
    Vec2 way = walls_can_see(world->map, at, from) ? vec_unit(vec_sub(from, at), vec(0, 0)) : vec(0, 0);
    witnesses_tell(world, slot, source ? handle_team(world, source) : NO_TEAM, way);
}

static void wound(lua_State *L, int slot, double amount, int source_index) {
    World *world = world_of(L);
    const Handle *source = class_test(L, source_index, &AGENT_CLASS);
    double before = agent_at(world, slot)->health;
    agent_damage(world, slot, amount);
    double after = agent_at(world, slot)->health;
    if (after != before) {
        world_emit(world, EVENT_DAMAGE, slot)->amount = before - after;
        name_source(L, source_index);
        tell_witnesses(world, slot, source);
        if (source)
            blow_credit(world, slot, source->ref, handle_team(world, source),
                        isinf(amount) ? before : amount);
    }
    if (!agent_is_finished(world, slot)) return;
    agent_kill(world, slot, (AgentRef){0}, NO_ACTION);
    name_source(L, source_index);
}

static int order_damage(lua_State *L) {
    static const char *const OPTIONS[] = {"source", "dodgeable", NULL};
    int slot = living_self(L);
    double amount = check_number(L, 2, "the amount", 0, INFINITY);
    int first = check_options(L, 3, "damage option", OPTIONS);
    optional_agent(L, first, "source");
    if (slot < 0) return push_done(L, slot);
    const PhaseRules *phase = phase_rules(world_of(L), slot);
    if (lua_toboolean(L, first + 1) && phase && phase->invulnerable) {
        lua_pushboolean(L, false);
        lua_pushliteral(L, "invulnerable");
        return 2;
    }
    wound(L, slot, amount, first);
    return push_done(L, slot);
}

static int order_heal(lua_State *L) {
    int slot = living_self(L);
    double amount = check_number(L, 2, "the amount", 0, INFINITY);
    if (slot >= 0) agent_heal(world_of(L), slot, amount);
    return push_done(L, slot);
}

static int order_kill(lua_State *L) {
    int slot = living_self(L);
    if (slot >= 0) tell_witnesses(world_of(L), slot, NULL);
    if (slot >= 0) agent_kill(world_of(L), slot, (AgentRef){0}, NO_ACTION);
    return push_done(L, slot);
}

static int order_stagger(lua_State *L) {
    int slot = living_self(L);
    double seconds = check_number(L, 2, "seconds", 0, SECONDS_MOST);
    if (slot >= 0) blow_stagger(world_of(L), slot, (AgentRef){0}, NO_ACTION, ticks_from_seconds(seconds));
    return push_done(L, slot);
}

const Method HEALTH_METHODS[] = {{"damage", order_damage, 2},
                                 {"heal", order_heal, 1},
                                 {"kill", order_kill, 0},
                                 {"stagger", order_stagger, 1},
                                 {NULL, NULL, 0}};
