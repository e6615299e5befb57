// Pathogens as scripts see them: levels, payloads, traits and emitters.
#include "sim/contagion/contagion.h"
#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "script/sandbox/blame.h"
#include "script/sandbox/limits.h"

enum { PAYLOADS_UNSWEPT = 256 };

static void keep_payload(lua_State *L, int value) {
    if (value <= 0) return;
    lua_rawgeti(L, -2, value);
    lua_rawseti(L, -2, value);
}

// The core copies a payload's number from carrier to carrier, so only a look at them all tells which are
// left.
static void sweep_payloads(lua_State *L) {
    const World *world = world_of(L);
    push_slot(L, SLOT_PAYLOADS);
    lua_newtable(L);
    int places = PAYLOADS_UNSWEPT + world->emitters.count;
    for (int i = 0; i < world->emitters.count; i++)
        keep_payload(L, world->emitters.items[i].payload);
    for (int i = 0; i < world->scratch.doses.count; i++)
        keep_payload(L, world->scratch.doses.items[i].payload.value);
    for (int pathogen = 0; pathogen < world->outbreaks.count; pathogen++) {
        const Outbreak *outbreak = outbreak_of(world, pathogen);
        for (int slot = 0; slot < outbreak->carriers.count; slot++)
            if (carrier_find(world, pathogen, slot))
                keep_payload(L, payload_of(world, pathogen, slot)->value);
        places += outbreak->carriers.count;
    }
    set_slot(L, SLOT_PAYLOADS);
    lua_pop(L, 1);
    script_of(L)->progress->payloads_until_sweep = places;
}

int file_payload(lua_State *L, int index) {
    Progress *progress = script_of(L)->progress;
    if (lua_isnoneornil(L, index)) return PAYLOAD_NONE;
    if (--progress->payloads_until_sweep <= 0) sweep_payloads(L);
    progress->last_payload = progress->last_payload % INT32_MAX + 1;
    push_slot(L, SLOT_PAYLOADS);
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, progress->last_payload);
    lua_pop(L, 1);
    return progress->last_payload;
}

// NULL if it has none, or its slot has been freed.
static const Carrier *own_carrier(lua_State *L) {
    const Handle *handle = check_self(L);
    int pathogen = check_pathogen(L, 2);
    return handle->last ? NULL : carrier_find(world_of(L), pathogen, handle->ref.slot);
}

static int agent_level(lua_State *L) {
    const Carrier *carrier = own_carrier(L);
    double level = carrier ? carrier->level : 0;
    if (lua_getiuservalue(L, 1, OWN_REMAINS) == LUA_TUSERDATA && lua_getiuservalue(L, -1, 1) == LUA_TTABLE) {
        lua_rawgeti(L, -1, check_pathogen(L, 2) + 1);
        level = lua_tonumber(L, -1);
    }
    push_number(L, level);
    return 1;
}

static int agent_is_infected(lua_State *L) {
    const Carrier *carrier = own_carrier(L);
    lua_pushboolean(L, carrier && carrier->infected && agent_lives(world_of(L), check_self(L)->ref));
    return 1;
}

static int agent_payload(lua_State *L) {
    Payload payload = own_carrier(L) ? *payload_of(world_of(L), check_pathogen(L, 2), check_self(L)->ref.slot)
                                     : (Payload){0};
    if (payload.value == PAYLOAD_DIRECTION) {
        push_point(L, payload.direction);
        return 1;
    }
    push_slot(L, SLOT_PAYLOADS);
    lua_rawgeti(L, -1, payload.value);
    return 1;
}

static int order_set_payload(lua_State *L) {
    int slot = living_self(L), pathogen = check_pathogen(L, 2);
    Payload payload = {.value = slot >= 0 ? file_payload(L, 3) : PAYLOAD_NONE};
    if (slot >= 0) carrier_set_payload(world_of(L), pathogen, slot, payload);
    return push_done(L, slot);
}

static int order_expose(lua_State *L) {
    int slot = living_self(L), pathogen = check_pathogen(L, 2);
    double amount = check_number(L, 3, "the amount", -AMOUNT_MOST, AMOUNT_MOST);
    if (slot >= 0) carrier_expose(world_of(L), pathogen, slot, amount);
    return push_done(L, slot);
}

const Method CARRIER_METHODS[] = {
    {"level", agent_level, 1},     {"is_infected", agent_is_infected, 1},
    {"payload", agent_payload, 1}, {"set_payload", order_set_payload, 2},
    {"expose", order_expose, 2},   {NULL, NULL, 0},
};

static int order_remove_emitter(lua_State *L) {
    const Ticket *handle = class_self(L, &EMITTER_CLASS);
    lua_pushboolean(L, emitter_remove(world_of(L), handle->id));
    return 1;
}

static int emitter_tostring(lua_State *L) {
    lua_pushliteral(L, "an emitter");
    return 1;
}

static const Method REMOVAL[] = {{"remove", order_remove_emitter, 0}, {NULL, NULL, 0}};
static const Method *const EMITTER_METHODS[] = {REMOVAL, NULL};

static Emitter check_emitter(lua_State *L) {
    static const char *const OPTIONS[] = {"x",        "y",       "level",   "virulence",
                                          "fraction", "seconds", "payload", NULL};
    Emitter emitter = {.pathogen = check_pathogen(L, 2)};
    int first = check_options(L, 3, "emitter option", OPTIONS);
    emitter.at.x = lua_isnil(L, first) ? 0 : check_coordinate(L, first, "x");
    emitter.at.y = lua_isnil(L, first + 1) ? 0 : check_coordinate(L, first + 1, "y");
    emitter.level = optional_number(L, first + 2, "level", 0, 1, 1);
    emitter.virulence = optional_number(L, first + 3, "virulence", 0, WORLD_EXTENT, 1);
    emitter.fraction = optional_number(L, first + 4, "fraction", 0, 1, -1);
    Tick ticks = ticks_from_seconds(
        lesser(optional_number(L, first + 5, "seconds", 0, INFINITY, INFINITY), SECONDS_MOST));
    emitter.ends = world_of(L)->clock + (ticks > 0 ? ticks : 1);
    emitter.payload = lua_isnil(L, first + 6) ? PAYLOAD_DIRECTION : file_payload(L, first + 6);
    return emitter;
}

static int world_emitter(lua_State *L) {
    World *world = check_world(L);
    Emitter emitter = check_emitter(L);
    if (world->emitters.count >= EMITTER_LIMIT)
        blame_raise(L, "too many emitters; the limit is %d", EMITTER_LIMIT);
    Ticket *handle = ticket_create(L, &EMITTER_CLASS);
    handle->id = emitter_add(world, emitter);
    return 1;
}

const Method CONTAGION_METHODS[] = {{"emitter", world_emitter, 2}, {NULL, NULL, 0}};

// The agent, the pathogen, and its own virulence and susceptibility or nil.
static int core_set_traits(lua_State *L) {
    int slot = living_self(L), pathogen = check_pathogen(L, 2);
    if (slot < 0) return 0;
    Carrier *carrier = carrier_of(world_of(L), pathogen, slot);
    carrier->virulence = luaL_optnumber(L, 3, NAN);
    carrier->susceptibility = luaL_optnumber(L, 4, NAN);
    return 0;
}

void bind_contagion(lua_State *L) {
    class_push_metatable(L, &EMITTER_CLASS, (Members){NULL, EMITTER_METHODS, emitter_tostring});
    set_slot(L, SLOT_EMITTER_CLASS);
    sandbox_extend_core(L, (const luaL_Reg[]){{"set_traits", core_set_traits}, {NULL, NULL}});
}

static int amend_dose(lua_State *L) {
    Dose *dose = lua_touserdata(L, 1);
    push_runtime(L, "ask_dose_rule");
    lua_pushvalue(L, 2);
    push_number(L, dose->amount);
    push_agent(L, dose->receiver);
    push_agent(L, dose->source);
    push_number(L, dose->distance);
    lua_call(L, 5, 1);
    dose->amount = lua_tonumber(L, -1);
    return 0;
}

int run_dose_rules(lua_State *L) {
    World *world = world_of(L);
    for (int i = 0; i < world->scratch.doses.count; i++, lua_settop(L, 1)) {
        Dose *dose = &world->scratch.doses.items[i];
        lua_pushcfunction(L, amend_dose);
        lua_pushlightuserdata(L, dose);
        limits_restart_clock(sandbox_of(L));
        if (agent_lives(world, dose->receiver) && push_hook(L, SLOT_PATHOGEN_VALUES, dose->pathogen, "dose"))
            call_for_agent(L, dose->receiver, 2);
    }
    return 0;
}
