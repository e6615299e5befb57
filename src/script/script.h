// The Lua side of one fight: its modules and definitions, its scenario script, its brains and its hooks.
// After any of these fails, the script and its world are good only for restoring or destroying.
#pragma once

#include "base/data.h"
#include "script/options.h"
#include "script/outcome.h"
#include "script/sandbox/arena.h"
#include "sim/world/world.h"

typedef struct {
    char *name;
    int seeds;
    double passes; // the share of them that must
    bool has_check;
    bool has_seed; // it plays only `seed`
    int64_t seed;
} TestInfo;

typedef LIST(TestInfo) TestInfos;

// Runs the project's main file.
Script *script_create(const ScriptOptions *options, World *world, Fault *fault);
void script_destroy(Script *script);

// Readies the scenario that the file returned, or if `test` is not NULL the test of that name.
bool script_choose(Script *script, const char *test, Fault *fault);
const Stage *script_stage(const Script *script);
// Loads the maps that the file's scenarios and tests name.
bool script_check_maps(Script *script, Fault *fault);
// The caller frees each name.
bool script_list_tests(Script *script, TestInfos *tests, Fault *fault);
// Calls a test's `check` with the outcome of each of its seeds.
bool script_check_runs(Script *script, const char *test, const Outcome *runs, int count, Fault *fault);
// After that has failed: the run that is at fault, or -1 if no single one is.
int script_blame_run(Script *script, const char *test, const Outcome *runs, int count);

// When a test's script has returned, or it has been finished. Fails if it has left something unchecked.
bool script_end_test(Script *script, Fault *fault);

// The phases of a tick that enter Lua. Dispatching leaves the events queued, until script_forget_events.
bool script_take_turn(Script *script, Fault *fault);
bool script_think(Script *script, Fault *fault);
bool script_dose(Script *script, Fault *fault);
bool script_dispatch(Script *script, Fault *fault);
// Also frees the dead, whose last values move into their handles.
void script_forget_events(Script *script);

// Runs again the files of the revision in force, and all that required them. Adds a line to `notice` for
// each thing that changed.
bool script_reload(Script *script, Text *notice, Fault *fault);

// From now on, notes are made of this agent or of EVERYONE. With 0 none are made at all.
void script_explain(Script *script, uint32_t id);
// From now on, scripts can read this list. It may be NULL.
void script_show_troubles(Script *script, const Troubles *troubles);

// Runs as much of the script's first turn as comes before its first random number. script_take_turn goes on
// from there.
bool script_open(Script *script, Fault *fault);
// Whether anything so far could have depended on the seed. Until then it may be changed.
bool script_has_used_seed(const Script *script);
void script_reseed(Script *script, int64_t seed);
void script_prepare_for_many_runs(Script *script);

// What the playtester has noted in this run.
bool script_findings(Script *script, Data *findings, Fault *fault);

// Between ticks only.
void script_save(const Script *script, ArenaCopy *copy);
void script_restore(Script *script, const ArenaCopy *copy);

// The world's hash, with the script's random stream.
uint64_t script_hash(const Script *script);
void script_outcome(const Script *script, Outcome *outcome);
// A fault with this message at the line where the scenario's script waits.
void script_fault_at_wait(const Script *script, const char *message, Fault *fault);
