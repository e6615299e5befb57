// Writes tuned numbers into the project's files that define them, or else into its tuning file.
#pragma once

#include "workbench/rehearsal.h"

typedef LIST(ValueEdit) ValueEdits;

#define TUNING_IS_NO_LIST "%s does not return a list that is written out, a number to a line"

// `options` are those of the run that the edits come from. `report` gets a line for each value, saved or not.
// Returns whether all were saved.
bool writeback_save(const MatchOptions *options, const ValueEdits *edits, Text *report);
// False for a shipped file, and for a clip, which the Blender add-on would no longer write over.
bool writeback_may_edit(Rehearsal *rehearsal, const char *file);
// Whether the number has a place in the file that defines it. If so, that is the rehearsal's present text.
bool writeback_try_own_file(Rehearsal *rehearsal, const ValueEdit *edit, const Definitions *wanted);
// Replaces the file whole or not at all, and only if it still is as `old` has it, which for a missing file is
// empty. Makes its folder if need be.
bool writeback_replace(const char *path, const Text *old, const Text *bytes, Fault *fault);
