#include "script/sandbox/limits.h"

#include <stdio.h>

#include "script/sandbox/blame.h"

static bool out_of_time(const Watchdog *watchdog) {
    return watchdog->beats > WATCHDOG_SECONDS * WATCHDOG_BEATS_PER_SECOND;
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
                 "%s:%d: time limit: the script ran for %d seconds without waiting or returning; is this an "
                 "endless loop?",
                 place.file, place.line, WATCHDOG_SECONDS);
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

static bool is_in_spinner(lua_State *L) {
    lua_Debug frame;
    if (!lua_getstack(L, 0, &frame) || !lua_getinfo(L, "f", &frame)) return false;
    lua_CFunction function = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    for (int i = 0; i < SPINNERS; i++)
        if (function && function == sandbox_of(L)->spinners[i]) return true;
    return false;
}

// No hook fires inside a slow pattern or a huge table.move, so the error is raised from the timer itself.
// That is safe because the loop holds nothing, and after a second without allocating Lua is not halfway
// through changing its heap.
static void break_out_if_spinning(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    if (++sandbox->quiet_beats != WATCHDOG_BEATS_PER_SECOND || !is_in_spinner(L)) return;
    sandbox->over_memory = false;
    limit_hook(L, NULL);
}

void watchdog_beat(Watchdog *watchdog) {
    lua_State *running = watchdog->running;
    if (!running) return;
    watchdog->beats++;
    if (!out_of_time(watchdog)) return;
    arm(running);
    break_out_if_spinning(running);
}

void *limits_allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Sandbox *sandbox = context;
    sandbox->quiet_beats = 0;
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
    sandbox->quiet_beats = 0;
    limits_restart_clock(sandbox);
    sandbox->watchdog->running = thread;
}

void limits_end(Sandbox *sandbox) {
    sandbox->watchdog->running = NULL;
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

static void note_spinners(lua_State *L) {
    static const char *const NAMES[SPINNERS][2] = {
        {"string", "find"}, {"string", "match"}, {"string", "gsub"},  {"string", "rep"},
        {"table", "move"},  {"table", "insert"}, {"table", "remove"}, {"string", "gmatch"}};
    for (int i = 0; i < SPINNERS; i++, lua_pop(L, 2)) {
        lua_getfield(L, -1, NAMES[i][0]);
        lua_getfield(L, -1, NAMES[i][1]);
        // It is gmatch's iterator that does the matching.
        if (strcmp(NAMES[i][1], "gmatch") == 0) {
            lua_pushliteral(L, "");
            lua_pushliteral(L, "");
            lua_call(L, 2, 1);
        }
        sandbox_of(L)->spinners[i] = lua_tocfunction(L, -1);
    }
}

void limits_guard_globals(lua_State *L) {
    note_spinners(L);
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
