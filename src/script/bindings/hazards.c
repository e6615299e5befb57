// Laying hazards, and listing them.
#include "sim/hazards.h"
#include "base/maths.h"
#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "script/sandbox/blame.h"
#include "sim/resume.h"
#include "sim/world/status.h"

static int order_remove_hazard(lua_State *L) {
    Hazard *hazard = hazard_find(world_of(L), ((const Ticket *)class_self(L, &HAZARD_CLASS))->id);
    hazard_cut_short(world_of(L), hazard);
    lua_pushboolean(L, hazard != NULL);
    return 1;
}

static int hazard_tostring(lua_State *L) {
    lua_pushliteral(L, "a hazard");
    return 1;
}

static const Method REMOVAL[] = {{"remove", order_remove_hazard, 0}, {NULL, NULL, 0}};
static const Method *const OWN_METHODS[] = {REMOVAL, NULL};

// One whose source has gone still spares that source's team.
static Hazard check_hazard(lua_State *L, Tick *age) {
    static const char *const OPTIONS[] = {"x", "y", "facing", "source", "age", NULL};
    static const char *const MARKER[] = {"x",    "y",  "facing",     "source", "age",
                                         "name", "id", "properties", NULL};
    Hazard hazard = {.action = check_action(L, 2), .team = NO_TEAM};
    const ActionSpec *spec = &world_of(L)->action_specs.items[hazard.action];
    if (!spec->rules.hits)
        blame_raise(L, "a hazard needs an action with a hit, and \"%s\" has none", spec->name.text);
    if (spec->rules.hit.target_only)
        blame_raise(L, "a hazard has no target, so \"%s\" would hit nobody; take away its hit.target_only",
                    spec->name.text);
    int first = check_options(L, 3, "hazard option", is_marker(L, 3) ? MARKER : OPTIONS);
    hazard.at.x = lua_isnil(L, first) ? 0 : check_coordinate(L, first, "x");
    hazard.at.y = lua_isnil(L, first + 1) ? 0 : check_coordinate(L, first + 1, "y");
    hazard.heading = vec_from_degrees(optional_number(L, first + 2, "facing", -AMOUNT_MOST, AMOUNT_MOST, 0));
    *age = ticks_from_seconds(optional_number(L, first + 4, "age", 0, SECONDS_MOST, 0));
    if (lua_isnil(L, first + 3) && spec->rules.hit.affects == AFFECTS_ALLIES)
        blame_raise(L, "\"%s\" affects only allies, so it needs a source to have any", spec->name.text);
    if (lua_isnil(L, first + 3)) return hazard;
    const Handle *source = check_agent(L, first + 3, "source");
    hazard.team = handle_team(world_of(L), source);
    if (agent_exists(world_of(L), source->ref)) hazard.source = source->ref;
    return hazard;
}

static void push_facts(lua_State *L, const World *world, const Hazard *hazard) {
    push_point(L, hazard->at);
    set_number(L, "id", hazard->id);
    set_number(L, "facing", vec_degrees(hazard->heading));
    set_number(L, "age", seconds_from_ticks(world->clock - hazard->started_at));
    set_string(L, "phase", PHASE_NAMES[world->clock < hazard->climax_at ? PHASE_STARTUP : PHASE_CLIMAX]);
    push_agent(L, hazard->source);
    lua_setfield(L, -2, "source");
    push_action(L, hazard->action);
    lua_setfield(L, -2, "action");
}

static void announce(lua_State *L, World *world, const Hazard *hazard) {
    lua_createtable(L, 0, 6);
    push_facts(L, world, hazard);
    lua_setfield(L, -2, "hazard");
    int report = file_report(L);
    Event *event = hazard_tell(world, hazard, EVENT_HAZARD_START);
    event->report = report;
    event->is_for_onlookers = false;
    if (!hazard_is_live(world, hazard) && world_has_audience(world, EVENT_HAZARD_END))
        hazard_tell(world, hazard, EVENT_HAZARD_END);
}

static int world_hazard(lua_State *L) {
    World *world = check_world(L);
    Tick age = 0;
    Hazard given = check_hazard(L, &age);
    if (world->hazards.count >= HAZARD_LIMIT)
        blame_raise(L, "too many hazards; the limit is %d", HAZARD_LIMIT);
    Ticket *handle = ticket_create(L, &HAZARD_CLASS);
    const ActionRules *rules = &world->action_specs.items[given.action].rules;
    Tick held = rules->hold > 0 ? (Tick)random_up_to(world_stream(world), (uint64_t)rules->hold) : 0;
    Hazard *hazard = hazard_start(world, given, rules, held);
    resume_hazard(world, hazard, age);
    handle->id = hazard->id;
    if (push_auditor(L, "note_action")) {
        push_action(L, given.action);
        lua_call(L, 1, 0);
    }
    announce(L, world, hazard);
    return 1;
}

static int world_hazards(lua_State *L) {
    const World *world = check_world(L);
    lua_newtable(L);
    for (int i = 0, listed = 0; i < world->hazards.count; i++) {
        const Hazard *hazard = &world->hazards.items[i];
        if (!hazard_is_live(world, hazard)) continue;
        push_facts(L, world, hazard);
        lua_rawseti(L, -2, ++listed);
    }
    return 1;
}

const Method HAZARD_METHODS[] = {{"hazard", world_hazard, 2}, {"hazards", world_hazards, 0}, {NULL, NULL, 0}};

void bind_hazards(lua_State *L) {
    class_push_metatable(L, &HAZARD_CLASS, (Members){NULL, OWN_METHODS, hazard_tostring});
    set_slot(L, SLOT_HAZARD_CLASS);
}
