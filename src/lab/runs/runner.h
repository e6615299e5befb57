// One version of a scenario, set up to be run many times with different seeds and values.
#pragma once

#include "lab/results/results.h"
#include "lab/runs/run_files.h"
#include "match/match.h"

// What all the runs of a command share. `on_progress` may be NULL.
typedef struct {
    const char *program; // as it was typed
    int processes;
    MatchOptions match; // gives the watchdog, `print` and the length
    // As a batch starts, and after each of its runs.
    void (*on_progress)(void *context, const char *activity, int done, int total);
    void *context;
} Lab;

// Start one with `lab`, `project` and `scenario`, and zeros for the rest.
typedef struct {
    const Lab *lab;
    Project project;
    Text scenario; // as a command names it,
    Text folder;   // if that is run in this folder; empty for the working one
    RunFiles files;
    Settings settings; // its own copies: the fixed ones, then the varied
    int varied;
    bool seeks_failures; // a study goes on after a run that fails
    bool is_playtest;    // its rows get the playtester's findings, in place of the behaviour check
    bool reads_input;    // some run has wanted a person's, and had none
} Runner;

typedef struct {
    const char *activity;
    int count;
    void *context;
    // Gives that runner the job's values, and returns its seed. Workers ask too, so it changes nothing else.
    int64_t (*prepare)(void *context, Runner *runner, int job);
    // Told when a job's row has been added, in their order. Returns false to stop. May be NULL.
    bool (*on_row)(void *context, int job, Row *row);
} Batch;

// The fixed ones come first.
void runner_add_setting(Runner *runner, const char *path, const char *value);
void runner_add_varied(Runner *runner, const char *path);
void runner_set_varied(Runner *runner, int axis, const char *value);
void runner_free(Runner *runner);

// For a silent run with the present values, in the caller's process.
MatchOptions runner_match_options(Runner *runner, int64_t seed);
// The `spar run` or `spar play` of the present values. Unless `pause_at` is 0, it starts paused there.
void runner_command(const Runner *runner, const char *command, int64_t seed, Tick pause_at, Text *out);
// Loads the scenario and runs its first tick, which brings most files into the store before any worker
// could read an edited one. Returns false if it does not load. `name` gets the scenario's.
bool runner_probe(Runner *runner, int64_t seed, Name *name, Fault *fault);

// Adds a row for each job. The results' axes are the runner's varied settings.
void runner_run(Runner *runner, const Batch *batch, Results *results);
bool row_has_crashed(const Row *row);
