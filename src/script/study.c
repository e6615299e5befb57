#include "script/study.h"

#include "script/bindings/binding.h"
#include "script/sandbox/tables.h"
#include "script/stdlib/libraries.h"

typedef struct {
    const Study *study;
    Data *result;
    Fault refusal; // why the fights could not go on
    bool was_refused;
} Conduct;

// From a list of the seed and the values, which is on top.
static Bout read_bout(lua_State *L) {
    lua_rawgeti(L, -1, 1);
    Bout bout = {.seed = lua_tointeger(L, -1)};
    lua_pop(L, 1);
    for (int i = 2; lua_rawgeti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1))
        strings_add(&bout.values, lua_tostring(L, -1));
    lua_pop(L, 1);
    return bout;
}

static int push_answer(lua_State *L, Data *answer) {
    push_data(L, answer);
    data_free(answer);
    return 1;
}

static int core_fight(lua_State *L) {
    Conduct *conduct = sandbox_of(L)->owner;
    const char *activity = luaL_checkstring(L, 1);
    Bouts bouts = {0};
    for (int i = 1; lua_rawgeti(L, 2, i) == LUA_TTABLE; i++, lua_pop(L, 1))
        LIST_PUSH(bouts, read_bout(L));
    Data answer = {0};
    const Study *study = conduct->study;
    conduct->was_refused = !study->fight(study->context, activity, &bouts, &answer, &conduct->refusal);
    for (int i = 0; i < bouts.count; i++)
        strings_free(&bouts.items[i].values);
    LIST_FREE(bouts);
    push_answer(L, &answer);
    return conduct->was_refused ? lua_error(L) : 1;
}

static int core_refuse(lua_State *L) {
    Conduct *conduct = sandbox_of(L)->owner;
    fault_set(&conduct->refusal, "", 0, "%s", luaL_checkstring(L, 1));
    conduct->was_refused = true;
    return lua_error(L);
}

static int core_command(lua_State *L) {
    const Study *study = ((const Conduct *)sandbox_of(L)->owner)->study;
    int64_t pause_at = luaL_optinteger(L, 2, 0);
    const char *verb = lua_toboolean(L, 3) ? "run" : "play";
    lua_settop(L, 1);
    Bout bout = read_bout(L);
    Text command = {0};
    study->write_command(study->context, verb, &bout, pause_at, &command);
    lua_pushstring(L, text_string(&command));
    text_free(&command);
    strings_free(&bout.values);
    return 1;
}

static int core_share(lua_State *L) {
    const Study *study = ((const Conduct *)sandbox_of(L)->owner)->study;
    Data answer = {0};
    study->estimate(luaL_checknumber(L, 1), (int)luaL_checkinteger(L, 2), &answer);
    return push_answer(L, &answer);
}

// From now on, math.random gives what it gives the script of a fight with that seed.
static int core_reseed(lua_State *L) {
    sandbox_reseed(sandbox_of(L), luaL_checkinteger(L, 1));
    return 0;
}

static int begin(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"fight", core_fight},     {"refuse", core_refuse},
                                         {"command", core_command}, {"share", core_share},
                                         {"reseed", core_reseed},   {NULL, NULL}};
    const Conduct *conduct = sandbox_of(L)->owner;
    sandbox_extend_core(L, FUNCTIONS);
    bind_reply(L, conduct->result);
    sandbox_import(L, lua_pushfstring(L, "studies.%s", conduct->study->name));
    push_data(L, conduct->study->brief);
    lua_call(L, 1, 0);
    return 0;
}

bool study_conduct(const Study *study, Data *result, Fault *fault) {
    Project project;
    project_for_working_folder(&project, study->shipped);
    Sources sources = {0};
    Conduct conduct = {.study = study, .result = result};
    Host host = {.project = &project, .sources = &sources, .seed = 1};
    Sandbox *sandbox = sandbox_create(&host, libraries_push_globals, &conduct, fault);
    bool finished = sandbox && sandbox_call(sandbox, begin, NULL, fault);
    if (conduct.was_refused) *fault = conduct.refusal;
    sandbox_destroy(sandbox);
    sources_free(&sources);
    return finished;
}
