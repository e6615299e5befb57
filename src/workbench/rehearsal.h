// Loads a project with a file's new text before that is saved, to see that it changes what it should and no
// more.
#pragma once

#include "match/match.h"
#include "script/catalogue.h"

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
} Rehearsal;

Rehearsal rehearsal_begin(const MatchOptions *options);
// `wanted` gets what the present texts define with a slider at the edit's value.
bool rehearsal_aim(Rehearsal *rehearsal, const ValueEdit *edit, Definitions *wanted, Text *objection);
// Whether a file's new text defines just that, without the slider. If so it becomes the present text, and
// otherwise `objection` gets what it would do.
bool rehearsal_try(Rehearsal *rehearsal, const ValueEdit *edit, const Definitions *wanted, const char *file,
                   const Text *bytes, Text *objection);
void rehearsal_end(Rehearsal *rehearsal);
