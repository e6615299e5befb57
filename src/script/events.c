#include "script/events.h"

#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "script/sandbox/limits.h"
#include "sim/actions.h"

// Events that hooks cause are handled in the same tick, and theirs in turn, up to this many times over.
enum { ROUND_LIMIT = 1000 };

static void set_agent(lua_State *L, const char *field, AgentRef ref) {
    if (!ref.id) return;
    push_agent(L, ref);
    if (!agent_exists(world_of(L), ref)) {
        push_slot(L, SLOT_DEPARTED);
        lua_rawgeti(L, -1, script_of(L)->is_read_only ? ref.id : 0);
        lua_replace(L, -3);
        lua_pop(L, 1);
    }
    lua_setfield(L, -2, field);
}

static void push_report(lua_State *L, const Event *event) {
    push_slot(L, SLOT_REPORTS);
    lua_rawgeti(L, -1, event->report);
    lua_remove(L, -2);
}

void events_fill(lua_State *L, const Event *event) {
    if (event->kind != EVENT_EMITTED) set_string(L, "kind", EVENT_NAMES[event->kind]);
    set_number(L, "tick", (double)event->tick);
    set_agent(L, "agent", event->agent);
    set_agent(L, "target", event->target);
    set_agent(L, "source", event->source);
    if (event->action != NO_ACTION)
        set_string(L, "action", world_of(L)->action_specs.items[event->action].name.text);
    if (event->kind == EVENT_INFECTION)
        set_string(L, "pathogen", world_of(L)->outbreaks.items[event->pathogen].spec.name.text);
    if (event_is_of_shot_or_hazard(event->kind)) set_number(L, "id", event->id);
    if (event->kind == EVENT_ACTION_PHASE) set_string(L, "phase", PHASE_NAMES[event->phase]);
    if (event->kind == EVENT_SPAWN || event->kind == EVENT_INFECTION ||
        event_is_of_shot_or_hazard(event->kind)) {
        set_number(L, "x", event->at.x);
        set_number(L, "y", event->at.y);
    }
    if (event->kind == EVENT_ATTACK_CONTACT) {
        set_number(L, "warning", seconds_from_ticks(event->warning));
        set_string(L, "outcome", EVENT_NAMES[event->outcome]);
    }
    if (event->force > 0) set_number(L, "force", event->force);
    if (event_has_reason(event->kind)) set_string(L, "reason", END_REASON_NAMES[event->reason]);
    if (event_amount_name(event->kind)) set_number(L, event_amount_name(event->kind), event->amount);
}

static void push_event(lua_State *L, const Event *event) {
    if (event->report)
        push_report(L, event);
    else
        lua_createtable(L, 0, 7);
    events_fill(L, event);
}

static void write_event(lua_State *L, const Event *event) {
    Script *script = script_of(L);
    const ScriptOptions *options = &script->options;
    bool is_mark = event->kind == EVENT_EMITTED && script->explained;
    bool is_noted = is_mark || (event->kind == EVENT_DECISION && is_explained(script, event->agent.id));
    if (!options->on_event && !is_noted) return;
    push_runtime(L, event->kind == EVENT_EMITTED ? "reply_with_own_event" : "reply_with_event");
    push_event(L, event);
    const Text *line = call_for_json(L, 1);
    if (options->on_event) options->on_event(options->host.context, line->bytes, (size_t)line->length);
    if (is_noted)
        options->on_note(options->host.context, is_mark ? NOTE_MARK : NOTE_DECISION, event->agent.id,
                         line->bytes, (size_t)line->length);
}

static void call_action_hook(lua_State *L, const Event *event, const char *name) {
    if (!world_of(L)->action_specs.items[event->action].has_hooks) return;
    if (!push_hook(L, SLOT_ACTION_VALUES, event->action, name)) return;
    push_agent(L, event->agent);
    push_agent(L, event->target);
    if (event->kind == EVENT_END) lua_pushstring(L, END_REASON_NAMES[event->reason]);
    call_for_agent(L, event->agent, event->kind == EVENT_END ? 3 : 2);
}

// Asks the action's `as_long_as`, and cancels it if that says no.
static bool may_go_on(lua_State *L, const Event *event) {
    World *world = world_of(L);
    if (!world->action_specs.items[event->action].rules.is_checked) return true;
    if (!agent_lives(world, event->agent) || !push_hook(L, SLOT_ACTION_VALUES, event->action, "as_long_as"))
        return false;
    script_of(L)->culprit = event->agent;
    script_of(L)->callee = lua_topointer(L, -1);
    push_agent(L, event->agent);
    push_agent(L, event->target);
    if (!script_of(L)->is_guarded)
        lua_call(L, 2, 1);
    else if (!call_guarded(L, 2, 1, false))
        lua_pushboolean(L, false);
    bool holds = lua_toboolean(L, -1);
    lua_pop(L, 1);
    const Acting *acting = acting_at(world, event->agent.slot);
    if (!holds && acting->action == event->action && acting->target.id == event->target.id)
        action_end(world, event->agent.slot, END_CANCELLED);
    return holds;
}

static void call_strike_hook(lua_State *L, const Event *event) {
    if (!push_hook(L, SLOT_ACTION_VALUES, event->action, "on_strike")) return;
    push_agent(L, event->agent);
    push_agent(L, event->target);
    push_event(L, event);
    call_for_agent(L, event->agent.id ? event->agent : event->target, 3);
}

static void call_meter_hook(lua_State *L, const Event *event) {
    const char *meter = world_of(L)->robot_specs.items[event->robot].meters[event->meter].name;
    int top = lua_gettop(L);
    if (agent_lives(world_of(L), event->agent) && push_hook(L, SLOT_ROBOT_VALUES, event->robot, "meters") &&
        lua_getfield(L, -1, meter) == LUA_TTABLE && lua_getfield(L, -1, "on_empty") != LUA_TNIL) {
        push_agent(L, event->agent);
        push_agent(L, event->source);
        call_for_agent(L, event->agent, 2);
    }
    lua_settop(L, top);
}

static void call_robot_hook(lua_State *L, const Event *event, AgentRef owner, const char *name) {
    if (!push_hook(L, SLOT_ROBOT_VALUES, agent_at(world_of(L), owner.slot)->robot, name)) return;
    push_agent(L, owner);
    push_event(L, event);
    call_for_agent(L, owner, 2);
}

// For its machine or tree, and the brains that it holds.
static void tell_mind(lua_State *L, const Event *event, AgentRef owner, const char *news) {
    if (!agent_exists(world_of(L), owner)) return;
    push_runtime(L, news);
    push_agent(L, owner);
    push_event(L, event);
    call_for_agent(L, owner, 2);
}

static void call_brain_hook(lua_State *L, const Event *event, AgentRef owner, const char *name) {
    int top = lua_gettop(L);
    if (agent_exists(world_of(L), owner) &&
        push_hook(L, SLOT_ROBOT_VALUES, agent_at(world_of(L), owner.slot)->robot, "brain") &&
        lua_getfield(L, -1, name) != LUA_TNIL) {
        push_agent(L, owner);
        push_event(L, event);
        call_for_agent(L, owner, 2);
    }
    lua_settop(L, top);
}

static void end_overlays(lua_State *L, AgentRef agent) {
    push_runtime(L, "follow_robot");
    push_agent(L, agent);
    lua_call(L, 1, 0);
}

// Its on_hit is what lays an immortal body down, whatever has taken the last of its health.
static void tell_if_downed(lua_State *L, const Event *event) {
    const World *world = world_of(L);
    AgentRef victim = event->agent;
    if (event->amount > 0 && agent_lives(world, victim) && agent_at(world, victim.slot)->health == 0)
        call_robot_hook(L, event, victim, "on_hit");
}

static void call_hook(lua_State *L, const Event *event) {
    switch (event->kind) {
    case EVENT_ACTION: call_action_hook(L, event, "on_start"); break;
    case EVENT_CHECK: may_go_on(L, event); break;
    case EVENT_CLIMAX:
        if (may_go_on(L, event)) call_action_hook(L, event, "on_climax");
        break;
    case EVENT_END: call_action_hook(L, event, "on_end"); break;
    case EVENT_OVERLAY_END: end_overlays(L, event->agent); break;
    case EVENT_EMPTY: call_meter_hook(L, event); break;
    case EVENT_HIT:
        call_strike_hook(L, event);
        call_robot_hook(L, event, event->target, "on_hit");
        break;
    case EVENT_BLOCK:
    case EVENT_PARRY:
    case EVENT_DAMAGE: tell_if_downed(L, event); break;
    case EVENT_REMOVE: tell_mind(L, event, event->agent, "on_remove"); break;
    case EVENT_DEATH:
        tell_mind(L, event, event->agent, "on_death");
        call_brain_hook(L, event, event->agent, "on_death");
        tell_mind(L, event, event->source, "on_kill");
        call_brain_hook(L, event, event->source, "on_kill");
        call_robot_hook(L, event, event->agent, "on_death");
        break;
    default: break;
    }
}

static void call_handlers(lua_State *L, const Event *event) {
    Script *script = script_of(L);
    push_slot(L, SLOT_HANDLERS);
    push_event(L, event);
    lua_getfield(L, -1, "kind");
    lua_rawget(L, -3);
    lua_insert(L, -2);
    // A handler added by one of these waits for the next event.
    for (lua_Integer i = 1, count = (lua_Integer)lua_rawlen(L, -2); i <= count; i++) {
        bool has_value = lua_rawgeti(L, -2, i) == LUA_TTABLE;
        if (has_value) lua_rawgeti(L, -1, 1);
        script->culprit = event->agent;
        script->callee = lua_topointer(L, -1);
        lua_pushvalue(L, -2 - has_value);
        if (has_value) lua_rawgeti(L, -3, 2);
        call_timed(L, 1 + has_value);
        if (has_value) lua_pop(L, 1);
    }
    lua_pop(L, 3);
}

static void tell_lookouts(lua_State *L, const Event *event) {
    push_runtime(L, "overhear");
    push_event(L, event);
    lua_call(L, 1, 0);
}

static void tell_auditor(lua_State *L, const Event *event) {
    script_of(L)->events_audited++;
    if (event->kind == EVENT_ACTION && push_auditor(L, "note_action")) {
        push_action(L, event->action);
        lua_call(L, 1, 0);
    }
    if (event->kind > EVENT_EMITTED || !push_auditor(L, "hear")) return;
    push_event(L, event);
    lua_call(L, 1, 0);
}

void events_tell_auditor_the_rest(lua_State *L) {
    const Script *script = script_of(L);
    while (script->events_audited < script->world->events.count)
        tell_auditor(L, &script->world->events.items[script->events_audited]);
}

// A hit, block or parry as its victim meets it. It adds little, so only scripts that ask are told.
static void tell_of_contact(lua_State *L, const Event *blow) {
    Event contact = {.kind = EVENT_ATTACK_CONTACT,
                     .tick = blow->tick,
                     .agent = blow->kind == EVENT_HIT ? blow->target : blow->agent,
                     .source = blow->source,
                     .action = blow->action,
                     .amount = blow->amount,
                     .warning = blow->warning,
                     .outcome = blow->kind};
    if (script_of(L)->progress->overheard & 1U << contact.kind) tell_lookouts(L, &contact);
    if (script_of(L)->progress->listened & 1U << contact.kind) call_handlers(L, &contact);
}

// By value: the queue may move while Lua runs.
static void dispatch(lua_State *L, Event event) {
    const Script *script = script_of(L);
    bool is_public = event.kind <= EVENT_EMITTED;
    if (is_public) write_event(L, &event);
    if (script->options.auditor) tell_auditor(L, &event);
    bool is_for_scripts = is_public && !event.is_for_onlookers;
    if (is_for_scripts && script->progress->overheard & 1U << event.kind) tell_lookouts(L, &event);
    call_hook(L, &event);
    if (is_for_scripts && script->progress->listened & 1U << event.kind) call_handlers(L, &event);
    if (event.kind == EVENT_HIT || event.kind == EVENT_BLOCK || event.kind == EVENT_PARRY)
        tell_of_contact(L, &event);
}

// The reports go at the end of the tick, and a game reads its events after that.
static void keep_for_game(lua_State *L, Event *event) {
    push_slot(L, SLOT_TOLD);
    push_report(L, event);
    event->report = ++script_of(L)->progress->told;
    lua_rawseti(L, -2, event->report);
    lua_pop(L, 1);
}

int run_events(lua_State *L) {
    Script *script = script_of(L);
    const World *world = script->world;
    for (int next = 0, round = 0; next < world->events.count; round++) {
        if (round == ROUND_LIMIT)
            limits_stop_at_next_line(
                script->sandbox, "endless loop: hooks or handlers keep causing the events that call them");
        for (int end = world->events.count; next < end; next++) {
            if (round == 0) limits_restart_clock(script->sandbox);
            dispatch(L, world->events.items[next]);
        }
    }
    if (script->progress->reports == 0) return 0;
    for (int i = 0; script->options.hosted && i < world->events.count; i++)
        if (world->events.items[i].report) keep_for_game(L, &world->events.items[i]);
    script->progress->reports = 0;
    lua_newtable(L);
    set_slot(L, SLOT_REPORTS);
    return 0;
}
