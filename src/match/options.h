// How a match is set up.
#pragma once

#include "script/script.h"

// Keyframes get this much, and commands with the files that they replaced an eighth of it.
enum { MATCH_HISTORY_MEGABYTES = 256 };
// With more agents than this, only the one that is followed gives its reasons.
enum { MATCH_EXPLAINED_AGENTS = 200 };

typedef struct {
    ScriptOptions script;
    const char *test; // NULL for the scenario that the file returns
    bool has_length;  // `length` replaces the scenario's `seconds`
    Tick length;
    const Text *save;  // of a whole world, from which a game's match goes on; read only until it is recorded
    bool is_last_seed; // of this script, so preload.h need not keep its opening
    // As in the window: keep history, and let a scenario go on after a headless run would have stopped.
    bool live;
    bool explained;        // keep notes, such as the reasons for decisions
    bool hushed;           // until match_speak_up, what scripts print and emit is only noted
    size_t history_budget; // in bytes; 0 for MATCH_HISTORY_MEGABYTES
    // Shown the world at the end of each tick, with that tick's events still queued. May be NULL.
    void (*observe)(void *observer, const World *world);
    // Given each line that a script prints, as `print` is. May be NULL.
    void (*overhear)(void *observer, const char *line);
    void *observer;
    const Troubles *troubles; // those of the observer's latest look; may be NULL
    PhaseTimer *timer;        // gets the time that ticks take; may be NULL
} MatchOptions;

typedef struct Match Match;
