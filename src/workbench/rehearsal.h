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
// Whether the new text of the edit's file defines just what the present text does with a slider at that
// value. If so it becomes the present text, and otherwise `objection` gets what it would do.
bool rehearsal_try(Rehearsal *rehearsal, const ValueEdit *edit, const Text *bytes, Text *objection);
void rehearsal_end(Rehearsal *rehearsal);
