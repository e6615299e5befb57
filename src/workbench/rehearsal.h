// Loads a project with a file's new text before that is saved, to see that it changes what it should and no
// more.
#pragma once

#include "match/match.h"
#include "script/catalogue.h"
#include "workbench/loaded_files.h"

typedef struct {
    FieldPlace place;
    double value;
    // The run that made the definition, and a tick by which it had. A script may make one as it goes.
    int64_t seed;
    Tick tick;
} ValueEdit;

typedef struct {
    const MatchOptions *options;
    Sources sources; // the run's own, and then each text that has passed
    // If set, these are loaded without a fight, in place of the options' scenario.
    const StringList *files;
    Text unsaved; // tweaks that lie over every load: the numbers that are saved together with this one
} Rehearsal;

// A file's new text.
typedef struct {
    const char *file;
    const Text *bytes;
    bool may_be_shared; // the number that it changes may be one that a function uses too
} Rewrite;

Rehearsal rehearsal_begin(const MatchOptions *options);
// `wanted` gets what the present texts define with a slider at the edit's value.
bool rehearsal_aim(Rehearsal *rehearsal, const ValueEdit *edit, Definitions *wanted, Text *objection);
// Whether a file's new text defines just that, without the slider. If so it becomes the present text, and
// otherwise `objection` gets what it would do.
bool rehearsal_try(Rehearsal *rehearsal, const ValueEdit *edit, const Definitions *wanted, Rewrite rewrite,
                   Text *objection);
// Likewise for the new texts of several files, or of none.
bool rehearsal_try_together(Rehearsal *rehearsal, const ValueEdit *edit, const Definitions *wanted,
                            const Rewrite *rewrites, int count, Text *objection);
// The rehearsal's `files` with their present texts. Free it even if that fails.
bool rehearsal_load(Rehearsal *rehearsal, LoadedFiles *loaded, Fault *fault);
// What the edit's field would be with that text, or NaN if that cannot be told. The present text stays.
double rehearsal_peek(Rehearsal *rehearsal, const ValueEdit *edit, Rewrite rewrite);
void rehearsal_end(Rehearsal *rehearsal);
