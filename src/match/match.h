// One run of a scenario or test. Its seed, its sources and its log of commands give the whole fight.
#pragma once

#include "match/decisions.h"
#include "match/history/history.h"
#include "match/history/log.h"

// Keyframes get this much, and commands with the files that they replaced an eighth of it.
enum { MATCH_HISTORY_MEGABYTES = 256 };
// With more agents than this, only the one that is followed gives its reasons.
enum { MATCH_EXPLAINED_AGENTS = 200 };

typedef struct {
    ScriptOptions script;
    const char *test; // NULL for the scenario that the file returns
    bool has_length;  // `length` replaces the scenario's `seconds`
    Tick length;
    // As in the window: keep history, and let a scenario go on after a headless run would have stopped.
    bool live;
    bool explained;        // keep the reasons for decisions
    size_t history_budget; // in bytes; 0 for MATCH_HISTORY_MEGABYTES
    // Shown the world at the end of each tick, with that tick's events still queued. May be NULL.
    void (*observe)(void *observer, const World *world);
    void *observer;
} MatchOptions;

typedef struct {
    const char *path;
    const Text *bytes;
} Edit;

typedef LIST(Edit) Edits;

typedef enum { MATCH_RUNNING, MATCH_OVER, MATCH_FAILED } MatchStatus;

typedef struct Match Match;

// Loads the scripts, and stands before tick 0.
Match *match_create(const MatchOptions *options, Fault *fault);
void match_destroy(Match *match);

// Runs a tick, or finds that the run is over. A live match undoes a tick that fails and stands before it;
// any other is left as it failed, to be described and destroyed.
MatchStatus match_step(Match *match, Fault *fault);
// Steps to the end. Returns false if it failed.
bool match_run(Match *match, Fault *fault);

// The rest of this group is for live matches. A change applies whole, or if it fails not at all. After a
// rewind it makes a branch: what was to come is forgotten, but for the player's input and the console's
// lines.
//
// `notice` gets a line for each change.
bool match_reload(Match *match, const Edits *edits, Text *notice, Fault *fault);
// Gives any command but a reload. `reply` gets what a line of code returns.
bool match_give(Match *match, LogEntry command, Text *reply, Fault *fault);
// Makes a branch if files or sliders were to change later on.
void match_drop_later_edits(Match *match);
// The player's input for the next tick. After a rewind the recorded input plays again, until the player does
// something, which replaces the whole future.
void match_input(Match *match, const Input *input);
// Stands before any tick from match_first_tick to match_last_tick, printing and emitting nothing on the way.
void match_seek(Match *match, Tick tick);
Tick match_first_tick(const Match *match);
Tick match_last_tick(const Match *match);

// As workbench_ask, but the fight is left just as it was.
bool match_ask(Match *match, const char *topic, uint32_t agent, Text *answer, Fault *fault);
// Whose reasons to keep in a crowd.
void match_follow(Match *match, uint32_t agent);
// Whether the last step ran for the first time, and if so the reasons given in it.
bool match_step_was_new(const Match *match);
const Decisions *match_decisions(const Match *match);
const Log *match_log(const Match *match);
const MatchOptions *match_options(const Match *match);

const World *match_world(const Match *match);
Script *match_script(const Match *match);
const Stage *match_stage(const Match *match);
const MatchState *match_state(const Match *match);
uint64_t match_hash(const Match *match);
size_t match_history_size(const Match *match);
// Of the latest: a whole copy of the world and the Lua heap.
size_t match_keyframe_size(const Match *match);
// As it stood when a headless run would have stopped, or if that is yet to come, now.
const Outcome *match_outcome(Match *match);
