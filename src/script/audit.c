#include "script/audit.h"

#include <lualib.h>

#include "script/bindings/handles.h"
#include "script/events.h"
#include "script/sandbox/tables.h"

typedef struct {
    const char *function;
    const Data *question;
    Data *answer;
} Question;

static int ask(lua_State *L) {
    const Question *asked = lua_touserdata(L, 1);
    push_auditor(L, asked->function);
    push_data(L, asked->question ? asked->question : &(Data){0});
    const Data *reply = call_for_reply(L, 1, 0);
    text_add_bytes(&asked->answer->bytes, reply->bytes.bytes, (size_t)reply->bytes.length);
    return 0;
}

bool audit_ask(Script *script, const char *function, const Data *question, Data *answer, Fault *fault) {
    return sandbox_call(script->sandbox, ask, &(Question){function, question, answer}, fault);
}

// It gets the debug library, the scenario's script, and the agent that the last call was for.
static int report(lua_State *L) {
    const Script *script = script_of(L);
    events_tell_auditor_the_rest(L);
    push_auditor(L, "report");
    luaopen_debug(L);
    push_slot(L, SLOT_THREAD);
    push_agent(L, agent_exists(script->world, script->culprit) ? script->culprit : (AgentRef){0});
    lua_call(L, 3, 1);
    text_add(lua_touserdata(L, 1), lua_tostring(L, -1));
    return 0;
}

void audit_report(Script *script, Text *out) {
    Fault unheard;
    sandbox_call(script->sandbox, report, out, &unheard);
}
