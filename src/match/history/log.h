// Everything that has come into a fight from outside, in order.
#pragma once

#include "base/list.h"
#include "base/text.h"
#include "script/game.h"
#include "sim/world/input.h"
#include "sim/world/ticks.h"

typedef enum { ENTRY_INPUT, ENTRY_RELOAD, ENTRY_CODE, ENTRY_TWEAKS, ENTRY_CALL, ENTRY_ANSWER } EntryKind;

// Ends with NULL.
extern const char *const ENTRY_NAMES[];

// A command. It is applied before the tick that it is stamped with. An answer of the game's is none, and has
// a log of its own. Its `call` has the function's name, the answer's value, and its kind as the first number.
typedef struct {
    EntryKind kind;
    Tick tick;
    union {
        Input input;
        GameCall call;
    };
    int revision;     // reload: the edits that it brings into force
    uint32_t agent;   // code: who `it` is
    const char *text; // code: the line. tweaks: all of them
} LogEntry;

// All zeros is empty. Places count from the start of the fight, so forgetting the oldest moves nothing.
typedef struct {
    LIST(LogEntry) entries;
    int forgotten;
    size_t size;
} Log;

static inline int log_end(const Log *log) {
    return log->forgotten + log->entries.count;
}

static inline const LogEntry *log_at(const Log *log, int place) {
    return &log->entries.items[place - log->forgotten];
}

// Copies its texts.
void log_insert(Log *log, int place, LogEntry entry);
void log_remove(Log *log, int place);
// From `place` on, removes the entries of these kinds: a bit for each.
void log_remove_kinds(Log *log, int place, unsigned kinds);
bool log_has_kinds(const Log *log, int place, unsigned kinds);
void log_forget_before(Log *log, int place);
void log_free(Log *log);
