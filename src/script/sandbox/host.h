// What a Lua state is lent by whoever runs it. All of it must outlive the state.
#pragma once

#include "script/sandbox/watchdog.h"
#include "script/sources/project.h"
#include "script/sources/sources.h"

typedef struct {
    const Project *project;
    Sources *sources;
    Watchdog *watchdog; // NULL for no time limit
    int64_t seed;
    // A line from `print`, with its newline and then a NUL. May be NULL.
    void (*print)(void *context, const char *line, size_t length);
    void *context;
    struct Profile *profile; // may be NULL
    int megabytes;           // the memory limit; 0 for the usual one
} Host;
