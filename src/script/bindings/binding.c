#include "script/bindings/binding.h"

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
    script->bad_option = false;
}

bool script_call(Script *script, lua_CFunction body, void *data, Fault *fault) {
    script_begin_call(script);
    if (sandbox_call(script->sandbox, body, data, fault)) return true;
    fault->in_command_line = script->bad_option;
    return false;
}
