#include "script/bindings/binding.h"

#include <stdio.h>

#include "script/sandbox/blame.h"
#include "script/sandbox/limits.h"

void push_runtime(lua_State *L, const char *name) {
    sandbox_import(L, "runtime");
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

bool push_auditor(lua_State *L, const char *name) {
    const char *auditor = script_of(L)->options.auditor;
    if (!auditor) return false;
    sandbox_import(L, auditor);
    bool has_it = lua_getfield(L, -1, name) != LUA_TNIL;
    lua_remove(L, -2);
    if (!has_it) lua_pop(L, 1);
    return has_it;
}

void mark_fixed(lua_State *L, int index) {
    push_slot(L, SLOT_FIXED);
    lua_pushvalue(L, index);
    lua_rawsetp(L, -2, lua_topointer(L, index));
    lua_pop(L, 1);
}

bool is_fixed(lua_State *L, const void *function) {
    push_slot(L, SLOT_FIXED);
    bool fixed = lua_rawgetp(L, -1, function) != LUA_TNIL;
    lua_pop(L, 2);
    return fixed;
}

// A test may give an order first, and say what it expects of it afterwards.
void script_count_audience(Script *script) {
    const unsigned all_but_decisions = ~(1U << EVENT_DECISION);
    const Progress *progress = script->progress;
    unsigned scripts =
        progress->listened | progress->overheard | (progress->stage.is_test ? all_but_decisions : 0);
    unsigned onlookers = script->options.on_event ? ~0U : script->options.hosted ? all_but_decisions : 0;
    script->world->audience = (Listeners){scripts, scripts | onlookers};
}

// It runs where the error was raised, and so can see the calls that led there.
static int note_mishap(lua_State *L) {
    blame_failure(L, LUA_ERRRUN, &script_of(L)->mishap);
    return 1;
}

// Where the time ran out differs from run to run. So a world that may be simulated again fails the tick, and
// leaves it to the game to stop that brain with a command.
static bool can_outlive(lua_State *L, int status, bool is_of_brain) {
    Script *script = script_of(L);
    if (is_of_brain && limits_forgive_time(script->sandbox, L, &script->mishap)) {
        if (!script->options.reloadable) return true;
        script->runaway = script->thinker.id;
        lua_pushfstring(L, "%s:%d: %s", script->mishap.file, script->mishap.line, script->mishap.message);
        return false;
    }
    return status != LUA_ERRMEM && !*script->sandbox->stop && !script->sandbox->pending_stop;
}

bool call_guarded(lua_State *L, int arguments, int results, bool is_of_brain) {
    Script *script = script_of(L);
    int base = lua_gettop(L) - arguments;
    lua_pushcfunction(L, note_mishap);
    lua_insert(L, base);
    script->is_guarded = false;
    int status = lua_pcall(L, arguments, results, base);
    script->is_guarded = true;
    lua_remove(L, base);
    if (status == LUA_OK) return true;
    if (!can_outlive(L, status, is_of_brain)) lua_error(L);
    lua_pop(L, 1);
    script_name_culprit(script, &script->mishap);
    if (script->options.on_mishap)
        script->options.on_mishap(script->options.host.context, &script->mishap, is_of_brain);
    return false;
}

void script_name_culprit(const Script *script, Fault *fault) {
    const World *world = script->world;
    fault->tick = world->tick;
    if (agent_exists(world, script->culprit))
        snprintf(fault->agent, sizeof fault->agent, "%s #%u",
                 robot_at(world, script->culprit.slot)->name.text, script->culprit.id);
}

void call_for_agent(lua_State *L, AgentRef agent, int arguments) {
    Script *script = script_of(L);
    Random *stream = &script->sandbox->state->random, outer = *stream;
    script->culprit = agent;
    script->callee = lua_topointer(L, -arguments - 1);
    AgentRef borrower = script->borrower;
    script->borrower = agent;
    *stream = agent_at(script->world, agent.slot)->random;
    call_timed(L, arguments);
    script->borrower = borrower;
    agent_at(script->world, agent.slot)->random = *stream;
    *stream = outer;
}

void script_begin_call(Script *script) {
    script->culprit = script->thinker = script->borrower = (AgentRef){0};
    script->callee = NULL;
    script->bad_option = script->is_guarded = script->is_read_only = script->is_importing = false;
    script->time_shift = 0;
}

bool script_call(Script *script, lua_CFunction body, void *data, Fault *fault) {
    script_begin_call(script);
    if (sandbox_call(script->sandbox, body, data, fault)) return true;
    fault->in_command_line = script->bad_option;
    return false;
}
