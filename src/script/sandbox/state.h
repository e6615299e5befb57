// What a sandbox holds, and the small things that all code inside one does with it.
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "base/data.h"
#include "base/random.h"
#include "script/sandbox/arena.h"
#include "script/sandbox/host.h"

enum { SANDBOX_MEGABYTES = 256 };

// What makes a table weak, in place of `__mode`: see sandbox.c.
#define WEAK_MODE_KEY "\177mode"

// Fixed places in Lua's registry. An owner numbers its own from SLOT_FIRST_FREE.
enum {
    SLOT_STATE = 8,
    SLOT_WORKER,
    SLOT_NAMES,
    SLOT_WEAK_MODE_KEY,
    SLOT_INTERNAL_ENV,
    SLOT_INTERNALS,
    SLOT_FIRST_FREE
};

// Lives in the arena, so that a keyframe covers it.
typedef struct {
    lua_State *worker; // calls run here: a coroutine that fails keeps its stack, which tells where it was
    Random random;     // behind math.random
    bool has_drawn;    // from that or any other stream
    bool warnings_off;
    lua_Integer names; // how many values tostring has numbered
} SandboxState;

typedef struct {
    Host host;
    void *owner;
    lua_State *lua;
    Data *reply; // the owner's, if it takes any
    Arena *arena;
    SandboxState *state;
    Watchdog *watchdog, idle_watchdog;
    lua_State *pauses_at_draw; // this thread yields before the first random number,
    bool has_paused;           // and has done so
    bool over_memory;
    const char *pending_stop;
    char stop[PATH_SIZE + 256]; // why the present call is being stopped, or empty
} Sandbox;

// Every userdata that scripts can hold starts with this.
typedef struct {
    uint64_t serial;
    const void *type;
} ObjectHeader;

static inline Sandbox *sandbox_of(lua_State *L) {
    return *(Sandbox **)lua_getextraspace(L);
}

// Sets functions in the table on top. Each is a closure, so that it has a place in the order of `pairs`.
void sandbox_register(lua_State *L, const luaL_Reg *functions);
// Adds C functions to the internal module "core".
void sandbox_extend_core(lua_State *L, const luaL_Reg *functions);

// Replaces a function in the table on top by `wrapper`, which gets it as its upvalue.
void library_wrap(lua_State *L, const char *name, lua_CFunction wrapper);

// From a wrapper of one of Lua's own functions: runs that in the wrapper's place, so errors keep their line.
static inline int library_call_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static inline void push_slot(lua_State *L, int slot) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, slot);
}

// Pops the value on top into the slot.
static inline void set_slot(lua_State *L, int slot) {
    lua_rawseti(L, LUA_REGISTRYINDEX, slot);
}
