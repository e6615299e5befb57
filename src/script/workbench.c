#include "script/workbench.h"

#include <lualib.h>

#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "script/sources/fields.h"

typedef struct {
    const char *module, *function, *text;
    uint32_t agent;
    Text *reply;  // gets the string that the function returns,
    Data *answer; // and this its reply. Either may be NULL
} Call;

// The kind of place where a definition's number is written, and its line.
static int core_find_field(lua_State *L) {
    static const char *const KINDS[] = {"written", "absent", "computed"};
    const Source *source = sources_find(sandbox_of(L)->host.sources, luaL_checkstring(L, 1));
    FieldAddress address = {(int)luaL_checkinteger(L, 2), luaL_checkstring(L, 3), luaL_checkstring(L, 4), 0};
    int line = address.line;
    lua_pushstring(L, KINDS[source ? field_find(&source->bytes, address, &line) : FIELD_COMPUTED]);
    lua_pushinteger(L, line);
    return 2;
}

// Whether a file has this number standing alone anywhere.
static int core_has_literal(lua_State *L) {
    const Source *source = sources_find(sandbox_of(L)->host.sources, luaL_checkstring(L, 1));
    Literals literals = {0};
    if (source) literals_find(&source->bytes, 1, luaL_checknumber(L, 2), &literals);
    lua_pushboolean(L, literals.count > 0);
    LIST_FREE(literals);
    return 1;
}

// Some Lua, and if only one function of it is meant, that function's first and last line.
static int core_assigns(lua_State *L) {
    size_t length = 0;
    const char *code = luaL_checklstring(L, 1, &length);
    int first = (int)luaL_optinteger(L, 2, 0), last = (int)luaL_optinteger(L, 3, INT32_MAX);
    lua_pushboolean(L, may_assign(&(Text){(char *)code, (int)length, 0}, first, last));
    return 1;
}

// Each is the options that would make it again, with its `pathogen`.
static int run_call(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"find_field", core_find_field},
                                         {"has_literal", core_has_literal},
                                         {"assigns", core_assigns},
                                         {"open_debug", luaopen_debug},
                                         {NULL, NULL}};
    const Call *call = lua_touserdata(L, 1);
    sandbox_extend_core(L, FUNCTIONS);
    sandbox_import(L, call->module);
    lua_getfield(L, -1, call->function);
    lua_pushstring(L, call->text);
    push_agent(L, world_find_agent(world_of(L), call->agent));
    const Data *answer = call_for_reply(L, 2, 1);
    if (call->answer) text_copy(&call->answer->bytes, &answer->bytes);
    if (call->reply) text_add(call->reply, luaL_optstring(L, -1, ""));
    return 0;
}

bool workbench_ask(Script *script, const char *topic, uint32_t agent, Data *answer, Fault *fault) {
    return script_call(script, run_call, &(Call){"workbench.questions", "ask", topic, agent, NULL, answer},
                       fault);
}

bool workbench_run(Script *script, const char *code, uint32_t agent, Text *reply, Fault *fault) {
    return script_call(script, run_call, &(Call){"workbench.console", "run", code, agent, reply, NULL},
                       fault);
}

bool workbench_follow(Script *script, uint32_t agent, bool lines, Fault *fault) {
    script->tracer = (Tracer){agent, lines, -1};
    return !lines ||
           script_call(script, run_call, &(Call){"workbench.thoughts", "forget", "", 0, NULL, NULL}, fault);
}

Tick workbench_last_thought(const Script *script) {
    return script->tracer.thought_at;
}

bool workbench_tweak(Script *script, const char *tweaks, Fault *fault) {
    return script_call(script, run_call, &(Call){"runtime", "tweak", tweaks, 0, NULL, NULL}, fault);
}
