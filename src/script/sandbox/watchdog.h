// Stops scripts that never return. Whoever owns the process calls watchdog_beat from a timer; until one has
// run too long, that costs the scripts nothing.
#pragma once

#include <signal.h>

enum { WATCHDOG_BEATS_PER_SECOND = 10, WATCHDOG_SECONDS = 3 };

struct lua_State;

typedef struct {
    struct lua_State *volatile running; // NULL outside Lua
    volatile sig_atomic_t beats;        // since the engine last had control
} Watchdog;

// For a signal handler, on the thread that runs the scripts. It may leave by longjmp, so the signal must not
// be blocked meanwhile.
void watchdog_beat(Watchdog *watchdog);
