#include "script/sandbox/sandbox.h"

#include "script/sandbox/blame.h"
#include "script/sandbox/limits.h"
#include "script/sandbox/profile.h"

// Beyond the agents' ids, which number their own streams.
static const uint64_t SCRIPT_STREAM = (uint64_t)1 << 40U;

static int internal_require(lua_State *L) {
    static const char PREFIX[] = "spar.internal.";
    const char *name = luaL_checkstring(L, 1);
    luaL_argcheck(L, string_starts_with(name, PREFIX), 1, "not an internal module");
    sandbox_import(L, name + strlen(PREFIX));
    return 1;
}

static void replace_worker(Sandbox *sandbox) {
    sandbox->state->worker = lua_newthread(sandbox->lua);
    set_slot(sandbox->lua, SLOT_WORKER);
}

// Internal modules get globals of their own, which nothing a script does can disturb.
static int open_environments(lua_State *L) {
    void (**push_globals)(lua_State *) = lua_touserdata(L, 1);
    lua_newtable(L);
    lua_newtable(L);
    (*push_globals)(L);
    sandbox_register(L, (const luaL_Reg[]){{"require", internal_require}, {NULL, NULL}});
    set_slot(L, SLOT_INTERNAL_ENV);
    lua_setfield(L, -2, "globals");
    lua_setfield(L, -2, "core");
    set_slot(L, SLOT_INTERNALS);
    loading_open(L);
    blame_open(L);
    return 0;
}

// When an entry leaves a weak table differs from run to run, so scripts' tables must hold theirs strongly.
// The collector reads `__mode` whenever it passes, and Lua has no switch for that. But it keeps the names of
// all metamethods in a row in its state, which starts the arena, so there it is given another name to look
// for.
static bool ignore_mode(lua_State *L, size_t state_size) {
    const void *names[3];
    for (int i = 0; i < 3; i++) {
        const char *name = (const char *[]){"__mode", "__len", WEAK_MODE_KEY}[i];
        lua_pushlstring(L, name, strlen(name));
        names[i] = lua_topointer(L, -1);
        set_slot(L, SLOT_WEAK_MODE_KEY);
    }
    char *state = lua_getextraspace(L);
    for (size_t at = 0; at + 2 * sizeof *names <= state_size; at += sizeof *names) {
        if (memcmp(state + at, names, 2 * sizeof *names) != 0) continue;
        memcpy(state + at, &names[2], sizeof *names);
        return true;
    }
    return false;
}

void sandbox_reseed(Sandbox *sandbox, int64_t seed) {
    sandbox->host.seed = seed;
    sandbox->state->random = random_stream(seed, SCRIPT_STREAM);
}

static bool open_state(Sandbox *sandbox, void (*push_globals)(lua_State *), Fault *fault) {
    // Past the limit there is headroom, so that Lua can collect its garbage before it is judged.
    sandbox->arena = arena_create((size_t)sandbox->host.megabytes * 5 / 2 << 20U);
    sandbox->lua = lua_newstate(limits_allocate, sandbox);
    if (!sandbox->lua) return fault_set(fault, "", 0, "not enough memory to start Lua");
    *(Sandbox **)lua_getextraspace(sandbox->lua) = sandbox;
    if (!ignore_mode(sandbox->lua, arena_bytes_in_use(sandbox->arena)))
        return fault_set(fault, "", 0, "this build of Lua is not laid out as spar expects of Lua 5.4");
    sandbox->state = lua_newuserdatauv(sandbox->lua, sizeof *sandbox->state, 0);
    *sandbox->state = (SandboxState){0};
    sandbox_reseed(sandbox, sandbox->host.seed);
    set_slot(sandbox->lua, SLOT_STATE);
    // Nearly all garbage is a decision's, and dies young: collecting that alone keeps ticks even.
    lua_gc(sandbox->lua, LUA_GCGEN, 0, 0);
    replace_worker(sandbox);
    return sandbox_call(sandbox, open_environments, (void *)&push_globals, fault);
}

Sandbox *sandbox_create(const Host *host, void (*push_globals)(lua_State *), void *owner, Fault *fault) {
    Sandbox *sandbox = memory_new(sizeof *sandbox);
    sandbox->host = *host;
    if (host->megabytes == 0) sandbox->host.megabytes = SANDBOX_MEGABYTES;
    sandbox->owner = owner;
    sandbox->watchdog = host->watchdog ? host->watchdog : &sandbox->idle_watchdog;
    if (open_state(sandbox, push_globals, fault)) return sandbox;
    sandbox_destroy(sandbox);
    return NULL;
}

// Lua owns nothing outside the arena and runs no finalizers, so there is nothing for lua_close to do.
void sandbox_destroy(Sandbox *sandbox) {
    if (!sandbox) return;
    arena_destroy(sandbox->arena);
    memory_free(sandbox);
}

int sandbox_resume(Sandbox *sandbox, lua_State *thread, int arguments, Fault *fault) {
    int results = 0;
    limits_begin(sandbox, thread);
    Profile *profile = sandbox->host.profile;
    if (profile) profile_enter(profile, thread);
    int status = lua_resume(thread, NULL, arguments, &results);
    if (profile) profile_leave(profile);
    limits_end(sandbox, thread);
    if (!*sandbox->stop && (status == LUA_OK || status == LUA_YIELD)) {
        lua_pop(thread, results);
        return status;
    }
    blame_failure(thread, status, fault);
    return LUA_ERRRUN;
}

bool sandbox_call(Sandbox *sandbox, lua_CFunction body, void *data, Fault *fault) {
    lua_State *worker = sandbox->state->worker;
    lua_pushcfunction(worker, body);
    lua_pushlightuserdata(worker, data);
    if (sandbox_resume(sandbox, worker, 1, fault) == LUA_OK) return true;
    // A module that was loading has to be told that it no longer is.
    if (!*sandbox->stop) {
        limits_begin(sandbox, worker);
        lua_resetthread(worker);
        limits_end(sandbox, worker);
    }
    // Unanchoring the failed call first lets Lua collect whatever filled the arena.
    lua_pushnil(sandbox->lua);
    set_slot(sandbox->lua, SLOT_WORKER);
    replace_worker(sandbox);
    return false;
}
