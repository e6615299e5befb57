// A sweep's file while it is being written. It is a whole table after every row, whatever happens next.
#pragma once

#include "base/platform.h"
#include "lab/results/results.h"

// Start one with `path` and `results`, and zeros for the rest.
typedef struct {
    const char *path; // NULL to keep nothing
    Results *results;
    bool is_open, is_stream; // a pipe or a device gets the table in one piece, at the end
    LockedFile file;
    int length;    // of the file
    IntList order; // of the columns in it
    Text row;
} Ledger;

// Takes the file for this process alone, and gives what it holds.
bool ledger_open(Ledger *ledger, Text *bytes, Fault *fault);
// Replaces the file with the results as they stand.
bool ledger_rewrite(Ledger *ledger, Fault *fault);
// Adds the results' last row.
bool ledger_append(Ledger *ledger, Fault *fault);
// Puts the rows in order if they are not.
bool ledger_finish(Ledger *ledger, Fault *fault);
void ledger_close(Ledger *ledger);
