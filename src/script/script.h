// The Lua side of one fight: its modules and definitions, its scenario script, its brains and its hooks.
// After any of these fails, the script and its world are good only for restoring or destroying.
#pragma once

#include "script/outcome.h"
#include "script/sandbox/arena.h"
#include "script/sandbox/host.h"
#include "sim/world/world.h"

// One `--set PATH=VALUE`. It may be shared by many runs, and remembers whether any of them had a use for it.
typedef struct {
    char *path, *value;
    bool is_varied; // it is one of a --vary's values
    bool matched;
    char hint[256]; // what may have been meant
} Setting;

static inline const char *setting_option(const Setting *setting) {
    return setting->is_varied ? "--vary" : "--set";
}

typedef LIST(Setting) Settings;

typedef struct {
    Host host;
    Settings *settings; // may be NULL
    bool reloadable;    // remember the definitions, to tell what an edit changes
    bool watched;       // keep what scripts draw
    // Each event as a line of JSON, with its newline. May be NULL.
    void (*on_event)(void *context, const char *line, size_t length);
    // The same, for the decisions of those that script_explain names.
    void (*on_decision)(void *context, uint32_t agent, const char *line, size_t length);
    // If set, a faulty definition is reported here and loading goes on.
    void (*on_fault)(void *context, const Fault *fault);
} ScriptOptions;

typedef struct {
    char *name;
    int seeds;
    bool has_check;
} TestInfo;

typedef LIST(TestInfo) TestInfos;

typedef struct {
    Name name;
    Tick length; // its `seconds`
    bool is_test;
    bool wants_input; // a script has read world.input
    bool returned;    // its script
    bool finished;    // world:finish was called,
    int winner;       // with this team, or NO_TEAM
} Stage;

#define EVERYONE UINT32_MAX

typedef struct Script Script;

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

// Has an agent, EVERYONE or with 0 nobody give the reasons for its decisions from now on.
void script_explain(Script *script, uint32_t id);

// Between ticks only.
void script_save(const Script *script, ArenaCopy *copy);
void script_restore(Script *script, const ArenaCopy *copy);

// The world's hash, with the script's random stream.
uint64_t script_hash(const Script *script);
void script_outcome(const Script *script, Outcome *outcome);
// A fault with this message at the line where the scenario's script waits.
void script_fault_at_wait(const Script *script, const char *message, Fault *fault);
