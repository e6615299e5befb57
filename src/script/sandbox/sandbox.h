// A Lua state that cannot reach outside itself, gives the same results everywhere, and is stopped when it
// takes too much time or memory. The fight's scripts run in one, and the window's panels in another.
#pragma once

#include "script/sandbox/loading.h"

// `push_globals` pushes two tables of them: one for scripts, and one for the internal modules.
Sandbox *sandbox_create(const Host *host, void (*push_globals)(lua_State *), void *owner, Fault *fault);
void sandbox_destroy(Sandbox *sandbox);
void sandbox_reseed(Sandbox *sandbox, int64_t seed);

// Runs `body` under the limits, with `data` as a light userdata at index 1. It may raise errors.
bool sandbox_call(Sandbox *sandbox, lua_CFunction body, void *data, Fault *fault);
// Runs a coroutine under the limits until it yields (LUA_YIELD), returns (LUA_OK), or fails with `fault` set.
int sandbox_resume(Sandbox *sandbox, lua_State *thread, int arguments, Fault *fault);
