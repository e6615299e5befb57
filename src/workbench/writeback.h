// Writes tuned numbers back into the Lua files that define them.
#pragma once

#include "workbench/rehearsal.h"

typedef LIST(ValueEdit) ValueEdits;

// `options` are those of the run that the edits come from. Each file is replaced whole or not at all, and
// only if it still is as that run read it. One of spar's own files is not changed from another project, which
// gets a copy that overrides it. `report` gets a line for each value, saved or not. Returns whether all were
// saved.
bool writeback_save(const MatchOptions *options, const ValueEdits *edits, Text *report);
// Gives the file in which the user may change a source: itself, or for one of spar's own the project's copy,
// which it makes if need be.
bool writeback_take_over(const Project *project, const Source *source, Text *own, Fault *fault);
