#include "script/script.h"

#include "script/bindings/arguments.h"
#include "script/bindings/binding.h"
#include "script/bindings/handles.h"
#include "script/brains.h"
#include "script/events.h"
#include "script/sandbox/blame.h"
#include "script/sandbox/bytecode.h"
#include "script/stdlib/libraries.h"
#include "sim/agents.h"
#include "sim/contagion/contagion.h"
#include "sim/drawing_lifetime.h"

// Per cent that the heap may grow before old garbage is collected. A keyframe copies it, garbage and all, so
// that is sooner than usual. A reload doubles the heap, and can free nothing old until it has ended.
enum { GROWTH_WHEN_LIVE = 30 };
enum { GROWTH_IN_RELOAD = 100 };
enum { QUICKLY_COLLECTED = 12 << 20 }; // bytes of heap, beyond which collecting it all would delay a save

static int run_guarded(lua_State *L) {
    script_of(L)->is_guarded = true;
    return (*(lua_CFunction *)lua_touserdata(L, 1))(L);
}

static bool call_in_fight(Script *script, lua_CFunction body, Fault *fault) {
    if (script_call(script, script->options.hosted ? run_guarded : body, (void *)&body, fault)) return true;
    script_name_culprit(script, fault);
    fault->in_script = is_fixed(script->sandbox->lua, script->callee);
    return false;
}

static int open_and_load(lua_State *L) {
    Script *script = script_of(L);
    if (script->options.reloadable) lua_gc(L, LUA_GCGEN, 0, GROWTH_WHEN_LIVE);
    script->progress = lua_newuserdatauv(L, sizeof *script->progress, 0);
    *script->progress = (Progress){.stage.winner = NO_TEAM};
    set_slot(L, SLOT_PROGRESS);
    for (int slot = SLOT_HANDLES; slot <= SLOT_FIXED; slot++) {
        lua_newtable(L);
        set_slot(L, slot);
    }
    bytecode_open(L);
    bind_heap(L);
    bind_definitions(L);
    bind_reply(L, &script->reply);
    bind_stage(L);
    bind_looks(L);
    bind_agents(L);
    bind_world(L);
    script_count_audience(script);
    push_runtime(L, "load");
    if (script->options.auditor) {
        sandbox_import(L, script->options.auditor);
        lua_pop(L, 1);
    }
    lua_pushstring(L, script->options.host.project->main);
    lua_pushstring(L, script->options.tweaks);
    lua_pushboolean(L, script->options.reloadable);
    lua_call(L, 3, 0);
    return 0;
}

Script *script_create(const ScriptOptions *options, World *world, Fault *fault) {
    Script *script = memory_new(sizeof *script);
    script->options = *options;
    script->world = world;
    script->sandbox = sandbox_create(&options->host, libraries_push_globals, script, fault);
    if (script->sandbox && script_call(script, open_and_load, NULL, fault)) return script;
    script_destroy(script);
    return NULL;
}

void script_destroy(Script *script) {
    if (!script) return;
    sandbox_destroy(script->sandbox);
    LIST_FREE(script->thinkers);
    text_free(&script->scratch);
    text_free(&script->packed);
    lookup_free(&script->swept);
    data_free(&script->reply);
    memory_free(script);
}

// Pops a script, and readies it to be called with the world.
static lua_State *start_thread(lua_State *L, int slot) {
    lua_State *thread = lua_newthread(L);
    set_slot(L, slot);
    push_slot(L, SLOT_WORLD);
    lua_xmove(L, thread, 2);
    return thread;
}

static int choose(lua_State *L) {
    push_runtime(L, "choose");
    lua_pushstring(L, *(const char **)lua_touserdata(L, 1));
    lua_call(L, 1, 4);
    Progress *progress = script_of(L)->progress;
    progress->has_inputs = lua_toboolean(L, -2);
    progress->has_lines = lua_toboolean(L, -1);
    lua_pop(L, 2);
    if (lua_isfunction(L, -1)) progress->beside.thread = start_thread(L, SLOT_SCENARIO_THREAD);
    lua_settop(L, 2);
    progress->thread = start_thread(L, SLOT_THREAD);
    return 0;
}

bool script_choose(Script *script, const char *test, Fault *fault) {
    if (!script_call(script, choose, (void *)&test, fault)) return false;
    const Stage *stage = &script->progress->stage;
    if (stage->has_seed && stage->seed != script->world->seed) script_reseed(script, stage->seed);
    return true;
}

const Stage *script_stage(const Script *script) {
    return &script->progress->stage;
}

static int check_maps(lua_State *L) {
    push_runtime(L, "check_maps");
    lua_call(L, 0, 0);
    return 0;
}

bool script_check_maps(Script *script, Fault *fault) {
    return script_call(script, check_maps, NULL, fault);
}

static int list_tests(lua_State *L) {
    TestInfos *tests = lua_touserdata(L, 1);
    push_runtime(L, "tests");
    lua_call(L, 0, 1);
    for (int i = 1; lua_rawgeti(L, 2, i) != LUA_TNIL; i++, lua_settop(L, 2)) {
        lua_getfield(L, 3, "name");
        lua_getfield(L, 3, "seeds");
        lua_getfield(L, 3, "passes");
        TestInfo test = {.name = memory_copy_string(lua_tostring(L, 4)),
                         .seeds = (int)lua_tointeger(L, 5),
                         .passes = lua_tonumber(L, 6)};
        test.has_check = lua_getfield(L, 3, "check") != LUA_TNIL;
        test.has_seed = lua_getfield(L, 3, "seed") != LUA_TNIL;
        test.seed = lua_tointeger(L, -1);
        LIST_PUSH(*tests, test);
    }
    return 0;
}

bool script_list_tests(Script *script, TestInfos *tests, Fault *fault) {
    return script_call(script, list_tests, tests, fault);
}

void script_fault_at_wait(const Script *script, const char *message, Fault *fault) {
    blame_message(script->progress->thread, message, fault);
    fault->tick = script->world->tick;
    fault->in_script = true;
}

static void push_frames(lua_State *L, lua_State *thread) {
    lua_newtable(L);
    lua_Debug frame;
    for (int level = 0; lua_getstack(thread, level, &frame); level++) {
        lua_getinfo(thread, "Sl", &frame);
        if (frame.source[0] != '@') continue;
        lua_newtable(L);
        set_string(L, "file", frame.source + 1);
        set_number(L, "first", frame.linedefined);
        set_number(L, "line", frame.currentline);
        set_number(L, "last", frame.lastlinedefined);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
}

static int ask_for_objection(lua_State *L) {
    const Progress *progress = script_of(L)->progress;
    push_runtime(L, "object_to_ending");
    push_frames(L, progress->thread);
    lua_pushboolean(L, progress->stage.finished_itself);
    lua_call(L, 2, 1);
    if (lua_isstring(L, -1)) text_add(lua_touserdata(L, 1), lua_tostring(L, -1));
    return 0;
}

bool script_end_test(Script *script, Fault *fault) {
    Text objection = {0};
    bool passes = script_call(script, ask_for_objection, &objection, fault) && objection.length == 0;
    if (objection.length > 0) script_fault_at_wait(script, objection.bytes, fault);
    text_free(&objection);
    return passes;
}

static bool resume_if_due(Script *script, Fault *fault) {
    Progress *progress = script->progress;
    if (progress->stage.returned || script->world->tick < progress->wake_at) return true;
    script_begin_call(script);
    int arguments = progress->started ? 0 : 1;
    progress->started = true;
    progress->waiting = false;
    int status = sandbox_resume(script->sandbox, progress->thread, arguments, fault);
    progress->stage.returned = status == LUA_OK;
    if (status == LUA_OK || (status == LUA_YIELD && (progress->waiting || script->sandbox->has_paused)))
        return true;
    if (status == LUA_YIELD)
        script_fault_at_wait(script, "the script cannot yield; use world:step() or world:wait(seconds)",
                             fault);
    script_name_culprit(script, fault);
    fault->in_script = true;
    fault->in_command_line = script->bad_option;
    return false;
}

static void change_places(Progress *progress) {
    Beside other = progress->beside;
    progress->beside = (Beside){progress->thread, progress->started, progress->stage.returned,
                                !other.has_turn, progress->wake_at};
    progress->thread = other.thread;
    progress->started = other.started;
    progress->stage.returned = other.returned;
    progress->wake_at = other.wake_at;
}

static int run_lines(lua_State *L) {
    Progress *progress = script_of(L)->progress;
    push_runtime(L, "run_test_lines");
    lua_call(L, 0, 1);
    progress->has_lines = !lua_isnil(L, -1);
    progress->next_line_at = lua_tointeger(L, -1);
    return 0;
}

static bool play_beside(Script *script, Fault *fault) {
    Progress *progress = script->progress;
    if (progress->has_lines && script->world->tick >= progress->next_line_at &&
        !call_in_fight(script, run_lines, fault))
        return false;
    if (!progress->beside.thread) return true;
    change_places(progress);
    bool ran = resume_if_due(script, fault);
    change_places(progress);
    if (!ran) fault->in_script = false;
    return ran;
}

// A test that something else has finished gets a last look at how things ended.
bool script_take_turn(Script *script, Fault *fault) {
    const Stage *stage = &script->progress->stage;
    drawings_expire(script->world);
    if (!stage->is_test) return stage->finished || resume_if_due(script, fault);
    return (stage->finished || play_beside(script, fault)) && resume_if_due(script, fault);
}

bool script_open(Script *script, Fault *fault) {
    if (script->progress->beside.thread || script->progress->has_lines) return true;
    script->sandbox->pauses_at_draw = script->progress->thread;
    bool ran = script_take_turn(script, fault);
    script->sandbox->pauses_at_draw = NULL;
    script->sandbox->has_paused = false;
    return ran;
}

bool script_has_used_seed(const Script *script) {
    return script->sandbox->state->has_drawn || script->world->has_used_seed;
}

void script_reseed(Script *script, int64_t seed) {
    script->options.host.seed = seed;
    sandbox_reseed(script->sandbox, seed);
    world_reseed(script->world, seed);
}

static int work_ahead(lua_State *L) {
    push_runtime(L, "work_ahead");
    lua_call(L, 0, 0);
    return 0;
}

void script_prepare_for_many_runs(Script *script) {
    script_call(script, work_ahead, NULL, &(Fault){0});
    lua_gc(script->sandbox->lua, LUA_GCCOLLECT);
}

bool script_think(Script *script, Fault *fault) {
    minds_gather(script->world, &script->thinkers);
    drawings_erase_thoughts(script->world, &script->thinkers);
    return script->thinkers.count == 0 || call_in_fight(script, run_brains, fault);
}

bool script_dose(Script *script, Fault *fault) {
    if (script->world->scratch.doses.count == 0) return true;
    if (!call_in_fight(script, run_dose_rules, fault)) return false;
    contagion_give_doses(script->world);
    return true;
}

bool script_dispatch(Script *script, Fault *fault) {
    return script->world->events.count == 0 || call_in_fight(script, run_events, fault);
}

static void retire_handle(void *lua, int slot) {
    handle_retire(lua, slot);
}

void script_forget_events(Script *script) {
    // Spawning a crowd makes the queue far longer than any later tick needs.
    enum { AMPLE_EVENTS = 16384 };
    if (script->world->events.count < AMPLE_EVENTS && script->world->events.capacity > 4 * AMPLE_EVENTS)
        LIST_FREE(script->world->events);
    script->world->events.count = script->events_audited = 0;
    agents_reap(script->world, retire_handle, script->sandbox->lua);
}

static int reload(lua_State *L) {
    const Sources *sources = sandbox_of(L)->host.sources;
    const Progress *progress = script_of(L)->progress;
    minds_mend(world_of(L));
    push_runtime(L, "reload");
    lua_newtable(L);
    for (int i = 0; i < sources->all.count; i++) {
        if (sources->all.items[i]->revision != sources->revision) continue;
        lua_pushboolean(L, true);
        lua_setfield(L, -2, sources->all.items[i]->path);
    }
    lua_pushboolean(L, progress->started);
    lua_pushboolean(L, progress->stage.returned);
    lua_gc(L, LUA_GCGEN, 0, GROWTH_IN_RELOAD);
    lua_call(L, 3, 1);
    lua_gc(L, LUA_GCGEN, 0, GROWTH_WHEN_LIVE);
    text_add(lua_touserdata(L, 1), lua_tostring(L, 2));
    return 0;
}

bool script_reload(Script *script, Text *notice, Fault *fault) {
    // A keyframe is as large as the heap has ever been, so the new modules should take the room of garbage.
    if (arena_bytes_in_use(script->sandbox->arena) < QUICKLY_COLLECTED)
        lua_gc(script->sandbox->lua, LUA_GCCOLLECT);
    return script_call(script, reload, notice, fault);
}

void script_explain(Script *script, uint32_t id) {
    script->explained = id;
}

void script_show_troubles(Script *script, const Troubles *troubles) {
    script->troubles = troubles;
}

void script_save(const Script *script, ArenaCopy *copy) {
    arena_save(script->sandbox->arena, copy);
}

void script_restore(Script *script, const ArenaCopy *copy) {
    arena_restore(script->sandbox->arena, copy);
    script->events_audited = 0;
}

uint64_t script_hash(const Script *script) {
    return hash_bits(world_hash(script->world), script->sandbox->state->random.state);
}
