// Writes tuned numbers into the project's files that define them, or else into its tuning file.
#pragma once

#include "workbench/rehearsal.h"

typedef LIST(ValueEdit) ValueEdits;

// `options` are those of the run that the edits come from. `report` gets a line for each value, saved or not.
// Returns whether all were saved.
bool writeback_save(const MatchOptions *options, const ValueEdits *edits, Text *report);
// Replaces the file whole or not at all, and only if it still is as `old` has it, which for a missing file is
// empty. Makes its folder if need be.
bool writeback_replace(const char *path, const Text *old, const Text *bytes, Fault *fault);
