#include "script/report.h"

#include "base/escape.h"
#include "script/sandbox/sandbox.h"
#include "script/sandbox/tables.h"
#include "script/stdlib/libraries.h"

// Tables, and the text made from them, take up to about this many times the room of the data.
enum { GROWTH = 32 };

typedef struct {
    const char *form;
    const Data *result;
    Text *out;
} Rendering;

static int push_escaped(lua_State *L, void (*escape)(Text *, const char *)) {
    const char *string = luaL_checkstring(L, 1);
    Text escaped = {0};
    escape(&escaped, string);
    lua_pushstring(L, text_string(&escaped));
    text_free(&escaped);
    return 1;
}

static int core_plain(lua_State *L) {
    return push_escaped(L, escape_plain);
}

static int core_xml(lua_State *L) {
    return push_escaped(L, escape_xml);
}

static int render(lua_State *L) {
    const Rendering *rendering = lua_touserdata(L, 1);
    sandbox_extend_core(L, (const luaL_Reg[]){{"plain", core_plain}, {"xml", core_xml}, {NULL, NULL}});
    sandbox_import(L, lua_pushfstring(L, "reports.%s", rendering->form));
    push_data(L, rendering->result);
    lua_pushstring(L, sandbox_of(L)->host.project->shipped);
    lua_call(L, 2, 1);
    text_add(rendering->out, luaL_checkstring(L, -1));
    return 0;
}

bool report_render(const char *shipped, const char *form, const Data *result, Text *out, Fault *fault) {
    Project project;
    project_for_working_folder(&project, shipped);
    Sources sources = {0};
    Host host = {.project = &project,
                 .sources = &sources,
                 .megabytes = SANDBOX_MEGABYTES + GROWTH * (result->bytes.length >> 20)};
    Sandbox *sandbox = sandbox_create(&host, libraries_push_globals, NULL, fault);
    bool rendered = sandbox && sandbox_call(sandbox, render, &(Rendering){form, result, out}, fault);
    sandbox_destroy(sandbox);
    sources_free(&sources);
    return rendered;
}
