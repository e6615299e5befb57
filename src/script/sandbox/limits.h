// The time and memory limits. Neither checks as it goes: each sets a hook once it has been passed.
#pragma once

#include "script/sandbox/state.h"

void *limits_allocate(void *context, void *block, size_t old_size, size_t new_size);

// Round each stay in Lua.
void limits_begin(Sandbox *sandbox, lua_State *thread);
void limits_end(Sandbox *sandbox, lua_State *thread);

// Starts the time limit afresh, between two calls that each deserve the whole of it.
static inline void limits_restart_clock(Sandbox *sandbox) {
    atomic_store_explicit(&sandbox->watchdog->beats, 0, memory_order_relaxed);
}

// For a long loop in C, where no hook fires. Raises the error if a limit has been passed.
void limits_check(lua_State *L);

// If the time limit has stopped a protected call, this describes it, and lets the thread go on.
bool limits_forgive_time(Sandbox *sandbox, lua_State *thread, Fault *fault);

// Ends the present call with this cause, blaming the next line of the designer's that runs.
void limits_stop_at_next_line(Sandbox *sandbox, const char *cause);

// Replaces, in the globals on top, whatever could outlast a stop: coroutines and xpcall.
void limits_guard_globals(lua_State *L);
