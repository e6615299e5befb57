// Runs the tests of some files: each test and seed as if in a fresh Lua state and world, then each test's
// `check`.
#pragma once

#include "lab/runs/verdict.h"
#include "workbench/watcher.h"

typedef struct {
    const char *shipped;
    const char *program; // as it was typed, for the commands that a failure offers
    const char *name;    // only the test of this name; may be NULL
    const char *filter;  // only tests whose name contains this; may be NULL
    int64_t seed;
    int seeds; // in place of each test's own; 0 for none
    bool notes_usage;
    int processes;
    Settings *settings;
    const char *tweaks; // a window's sliders; may be NULL
    Watchdog *watchdog;
    Watcher *watcher; // gets every file that the tests read; may be NULL
    Text *notes;      // gets those of the source store; may be NULL
    // Called for each test as it ends, in the order of the files.
    void (*on_result)(void *context, const TestResult *result);
    void (*on_progress)(void *context, const char *activity, int done, int total);
    // The same, after each seed of each test. May be NULL.
    void (*on_seed)(void *context, const char *activity, int done, int total);
    void *context;
} SuiteOptions;

void suite_run(const SuiteOptions *options, const StringList *files, TestResults *results);
// Runs a test again in this process, with the settings as they are now, until it is lost.
bool suite_passes_again(const SuiteOptions *options, Sources *sources, Preload *preload,
                        const TestResult *before);
void suite_free_results(TestResults *results);
