// Saves many numbers as a slider saves one, but all or none of them, and in few loads.
#pragma once

#include "workbench/rehearsal.h"

typedef struct {
    ValueEdit edit;   // with a firm key: see definitions/tweaks.lua
    int line;         // of its constructor's call
    double written;   // what the definition's own file gives for it, or NaN
    const char *file; // that it goes into; NULL until it has a place
} BatchEdit;

typedef struct {
    LIST(BatchEdit) edits;
    char tuning[PATH_SIZE];
} Batch;

// Finds each edit's file, and leaves the new texts in the rehearsal. On failure, the edits that still have no
// file are those to blame.
bool batch_rehearse(Batch *batch, Rehearsal *rehearsal, Text *objection);
// Writes those texts. If one cannot be written, the files that were are put back.
bool batch_save(const Batch *batch, Rehearsal *rehearsal, Fault *fault);
