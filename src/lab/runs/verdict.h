// Whether a test has passed, by its seeds and its `check`, and if not why.
#pragma once

#include "lab/runs/trial.h"

typedef struct {
    char *file;
    Project *project; // shared by the tests of a file, and freed with the list
    TestInfo test;    // with the seeds that it is given. Its name is NULL for a file that failed to load
    bool passed;
    LIST(int64_t) failed_seeds;
    int64_t seed; // the one that `failure` tells of,
    Tick tick;    // and when it failed, if that was during its fight
    bool has_mistake, has_failed_check;
    double seconds;
    Text printed, failure;
    Text usage; // if asked for: a line for each thing that it has used, as testing/usage.lua writes them
    LIST(Outcome) outcomes; // of the seeds that have passed, until the verdict is complete
} TestResult;

typedef LIST(TestResult) TestResults;

// Takes the trial's outcome.
void verdict_add_seed(TestResult *result, int64_t seed, Trial *trial);
// Once all its seeds have been added.
void verdict_check(TestResult *result, Preload *preload, ScriptOptions options);
// Adds to a failure the seeds, what led up to it, and commands that start with `program`.
void verdict_explain(TestResult *result, Preload *preload, ScriptOptions options, const char *program);
void verdict_free(TestResult *result);
