#include "script/sandbox/limits.h"

#include <stdio.h>

#include "script/sandbox/blame.h"

static int limit_of(const Watchdog *watchdog) {
    return watchdog->limit > 0 ? watchdog->limit : WATCHDOG_SECONDS * WATCHDOG_BEATS_PER_SECOND;
}

static bool out_of_time(const Watchdog *watchdog) {
    return watchdog->beats > limit_of(watchdog);
}

static bool out_of_memory(const Sandbox *sandbox) {
    return arena_bytes_in_use(sandbox->arena) > (size_t)sandbox->host.megabytes << 20U;
}

static void decide_stop(lua_State *L, Sandbox *sandbox) {
    if (sandbox->over_memory) lua_gc(L, LUA_GCCOLLECT);
    sandbox->over_memory = out_of_memory(sandbox);
    Place place = blame_place(L), designer;
    if (sandbox->over_memory)
        snprintf(sandbox->stop, sizeof sandbox->stop, "%s:%d: " OUT_OF_MEMORY, place.file, place.line,
                 sandbox->host.megabytes);
    else if (sandbox->pending_stop && blame_find_designer(L, &designer))
        snprintf(sandbox->stop, sizeof sandbox->stop, "%s:%d: %s", place.file, place.line,
                 sandbox->pending_stop);
    else if (out_of_time(sandbox->watchdog))
        snprintf(sandbox->stop, sizeof sandbox->stop,
                 "%s:%d: time limit: the script ran for %g seconds without waiting or returning; is this an "
                 "endless loop?",
                 place.file, place.line, (double)limit_of(sandbox->watchdog) / WATCHDOG_BEATS_PER_SECOND);
}

static int raise_stop(lua_State *L) {
    lua_pushstring(L, sandbox_of(L)->stop);
    return lua_error(L);
}

// Once there is a reason to stop, the hook stays and fires on every instruction, so pcall cannot swallow it.
static void limit_hook(lua_State *L, lua_Debug *event) {
    (void)event;
    Sandbox *sandbox = sandbox_of(L);
    if (!*sandbox->stop) decide_stop(L, sandbox);
    if (*sandbox->stop) raise_stop(L);
    if (!sandbox->pending_stop) lua_sethook(L, NULL, 0, 0);
}

// Calls count too, since a loop in C may call nothing but metamethods that are C as well.
static void arm(lua_State *thread) {
    lua_sethook(thread, limit_hook, LUA_MASKCOUNT | LUA_MASKCALL, 1);
}

void limits_check(lua_State *L) {
    if (lua_gethook(L) == limit_hook) limit_hook(L, NULL);
}

// No hook fires inside a slow pattern, and another thread cannot raise an error. But the matcher reads its
// pattern again at every turn, and raises one itself when that is malformed. limits_end puts it back.
static void spoil_pattern(Watchdog *watchdog) {
    char *pattern = (char *)watchdog->pattern;
    if (!pattern || watchdog->spoiled) return;
    string_copy(watchdog->unspoiled, sizeof watchdog->unspoiled, pattern);
    watchdog->spoiled = memset(pattern, '[', strlen(watchdog->unspoiled));
}

void watchdog_beat(Watchdog *watchdog) {
    watchdog->is_beating = true;
    lua_State *running = watchdog->running;
    int overdue = running ? ++watchdog->beats - limit_of(watchdog) : 0;
    if (overdue > 0 && lua_gethook(running) != limit_hook) arm(running);
    if (overdue > WATCHDOG_BEATS_PER_SECOND) spoil_pattern(watchdog);
    watchdog->is_beating = false;
}

void *limits_allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Sandbox *sandbox = context;
    void *result = arena_resize(sandbox->arena, block, old_size, new_size);
    if (new_size > 0 && out_of_memory(sandbox) && !sandbox->over_memory && sandbox->watchdog->running) {
        sandbox->over_memory = true;
        arm(sandbox->watchdog->running);
    }
    return result;
}

void limits_begin(Sandbox *sandbox, lua_State *thread) {
    sandbox->stop[0] = '\0';
    sandbox->over_memory = false;
    sandbox->pending_stop = NULL;
    atomic_store_explicit(&sandbox->watchdog->pattern, NULL, memory_order_relaxed);
    limits_restart_clock(sandbox);
    atomic_store_explicit(&sandbox->watchdog->running, thread, memory_order_release);
}

void limits_end(Sandbox *sandbox, lua_State *thread) {
    Watchdog *watchdog = sandbox->watchdog;
    watchdog->running = NULL;
    while (watchdog->is_beating) {
    }
    if (!watchdog->spoiled) return;
    memcpy(watchdog->spoiled, watchdog->unspoiled, strlen(watchdog->unspoiled));
    watchdog->spoiled = NULL;
    sandbox->over_memory = false;
    if (!*sandbox->stop) decide_stop(thread, sandbox);
}

bool limits_forgive_time(Sandbox *sandbox, lua_State *thread, Fault *fault) {
    if (!out_of_time(sandbox->watchdog) || sandbox->over_memory || sandbox->pending_stop) return false;
    limits_end(sandbox, thread);
    if (*sandbox->stop) blame_failure(thread, LUA_ERRRUN, fault);
    lua_sethook(thread, NULL, 0, 0);
    limits_begin(sandbox, thread);
    return true;
}

void limits_stop_at_next_line(Sandbox *sandbox, const char *cause) {
    sandbox->pending_stop = cause;
    arm(sandbox->watchdog->running);
}

// A hook only fires in the coroutine that it was set on, so the limits follow control from one to another.
static void follow(Sandbox *sandbox, lua_State *thread) {
    sandbox->watchdog->running = thread;
    if (*sandbox->stop || sandbox->over_memory || out_of_time(sandbox->watchdog)) arm(thread);
}

// Calls the function in upvalue 1 on the arguments, the first of which is a coroutine that it will run.
static int call_following(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    Sandbox *sandbox = sandbox_of(L);
    lua_State *thread = lua_tothread(L, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    follow(sandbox, thread);
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    follow(sandbox, L);
    if (*sandbox->stop) return raise_stop(L);
    return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

// Upvalues: the guarded resume, the guarded close, and the coroutine. One that fails is closed.
static int resume_wrapped(lua_State *L) {
    lua_State *thread = lua_tothread(L, lua_upvalueindex(3));
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, lua_upvalueindex(3));
    lua_rotate(L, 1, 2);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    if (lua_toboolean(L, 1)) return lua_gettop(L) - 1;
    if (lua_status(thread) <= LUA_YIELD) return lua_error(L);
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_pushvalue(L, lua_upvalueindex(3));
    lua_call(L, 1, 2);
    return lua_error(L);
}

// Upvalues: the guarded resume and close.
static int guarded_wrap(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 1);
    lua_pushcclosure(L, resume_wrapped, 3);
    return 1;
}

// A handler that is called for the stop itself would run with hooks off, and so for as long as it liked.
static int guarded_handler(lua_State *L) {
    if (*sandbox_of(L)->stop) return 1;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

static int guarded_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, guarded_handler, 1);
    lua_replace(L, 2);
    return library_call_original(L);
}

void limits_guard_globals(lua_State *L) {
    library_wrap(L, "xpcall", guarded_xpcall);
    lua_getfield(L, -1, "coroutine");
    library_wrap(L, "resume", call_following);
    library_wrap(L, "close", call_following);
    lua_getfield(L, -1, "resume");
    lua_getfield(L, -2, "close");
    lua_pushcclosure(L, guarded_wrap, 2);
    lua_setfield(L, -2, "wrap");
    lua_pop(L, 1);
}
