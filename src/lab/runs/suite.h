// Runs the tests of some files: each test and seed as if in a fresh Lua state and world, then each test's
// `check`.
#pragma once

#include "script/script.h"
#include "workbench/watcher.h"

typedef struct {
    char *file;
    char *name; // NULL for a file that failed to load
    bool passed;
    int seeds, failed_seeds;
    int64_t seed; // the first that failed,
    Tick tick;    // and when, if that was during its fight
    double seconds;
    Text printed, failure;
} TestResult;

typedef LIST(TestResult) TestResults;

typedef struct {
    const char *shipped;
    const char *filter; // only tests whose name contains this; may be NULL
    int64_t seed;
    int processes;
    Settings *settings;
    Watchdog *watchdog;
    Watcher *watcher; // gets every file that the tests read; may be NULL
    Text *notes;      // gets those of the source store; may be NULL
    // Called for each test as it ends, in the order of the files.
    void (*on_result)(void *context, const TestResult *result);
    void *context;
} SuiteOptions;

void suite_run(const SuiteOptions *options, const StringList *files, TestResults *results);
void suite_free_results(TestResults *results);
