// Stops scripts that never return. Whoever owns the process calls watchdog_beat from a timer; until one has
// run too long, that costs the scripts nothing.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

enum { WATCHDOG_BEATS_PER_SECOND = 10 };
enum { WATCHDOG_SECONDS = 3 }; // that a script may run without waiting

struct lua_State;

// All zeros is ready for use.
typedef struct {
    int limit;                         // in beats; 0 for WATCHDOG_SECONDS
    struct lua_State *_Atomic running; // NULL outside Lua
    atomic_int beats;                  // since the engine last had control
    atomic_bool is_beating;            // so `running` may still be in use
    const char *_Atomic pattern;       // that one of Lua's functions is matching, or NULL
    char *spoiled, unspoiled[1024];    // see limits.c
} Watchdog;

// For a signal handler, or for another thread.
void watchdog_beat(Watchdog *watchdog);
