// A sweep's file while it is being written. It is a whole table after every row, whatever happens next.
#pragma once

#include "base/platform.h"
#include "lab/results/results.h"

// Start one with `path` and `results`, and zeros for the rest.
typedef struct {
    const char *path; // NULL to keep nothing
    Results *results;
    bool is_open, is_stream; // a pipe or a device gets the table in one piece, at the end
    bool keeps_old;          // what it held stays until it is dropped
    LockedFile lock;
    int length;    // of the file
    IntList order; // of the columns in it
    Text row;
} SweepFile;

// Takes the file for this process alone, and gives what it holds.
bool sweep_file_open(SweepFile *file, Text *bytes, Fault *fault);
// Replaces the file with the results as they stand.
bool sweep_file_rewrite(SweepFile *file, Fault *fault);
// The same, although it has kept what it held so far.
bool sweep_file_drop_old(SweepFile *file, Fault *fault);
// Adds the results' last row.
bool sweep_file_append(SweepFile *file, Fault *fault);
// Puts the rows in order if they are not.
bool sweep_file_finish(SweepFile *file, Fault *fault);
void sweep_file_close(SweepFile *file);
