// Writes tuned numbers back into the Lua files that define them.
#pragma once

#include "script/sources/project.h"
#include "script/sources/sources.h"

typedef struct {
    char file[PATH_SIZE]; // as the source store names it
    int line;             // of the constructor's call
    Name name;            // the definition's
    char path[256];       // within it, such as "personality.cunning" or "params.count"
    double value;
} ValueEdit;

typedef LIST(ValueEdit) ValueEdits;

// Each file is replaced whole or not at all, and only if it still is as `sources` has it. One of spar's own
// files is not changed from another project, which gets a copy that overrides it. `report` gets a line for
// each value, saved or not. Returns whether all were saved.
bool writeback_save(const Project *project, const Sources *sources, const ValueEdits *edits, Text *report);
