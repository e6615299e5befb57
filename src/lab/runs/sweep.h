// Runs every combination of some values on the same seeds, and keeps the rows in a file that it can resume.
#pragma once

#include "lab/results/sweep_file.h"
#include "lab/runs/runner.h"
#include "lab/runs/variation.h"

// Start one with the fields up to `overwrite`, and zeros for the rest.
typedef struct {
    Runner *runner; // with a varied setting for each variation
    const Variations *variations;
    int64_t first_seed;
    int seeds;
    int shard, shards; // from 0; it takes every run whose number leaves that remainder
    const char *path;  // NULL to keep no file
    bool overwrite;

    Results results;
    int runs, resumed;
    IntList pending; // runs, from 0. The seed changes fastest, and the first variation slowest
    Text fingerprint;
    SweepFile file;
    Fault *fault;
    bool failed;
} Sweep;

// Checks that the scenario loads, and takes over the rows that an earlier try has left in the file.
bool sweep_begin(Sweep *sweep, Fault *fault);
// Returns false if the file could not be written. A run that fails is only a row.
bool sweep_run(Sweep *sweep, Fault *fault);
void sweep_free(Sweep *sweep);
