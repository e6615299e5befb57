// One headless run, with all that it has to say, in a form that can cross from a worker to its parent.
#pragma once

#include "lab/runs/behaviour.h"
#include "match/preload.h"

// All zeros is empty.
typedef struct {
    bool passed;
    bool is_mistake;  // it failed elsewhere than in its script or that script's handlers
    bool reads_input; // a script has wanted a person's
    Tick failed_at;   // negative if it was not during the fight
    double seconds;   // by the wall clock
    Outcome outcome;
    Text printed;
    Text failure;  // the fault
    Text matched;  // a byte per --set: whether it has been of use
    Text files;    // if asked for, each path that was read, followed by a NUL; otherwise for whoever runs it
    Text headline; // the fault on one line
    Text hints;    // for each --set, what may have been meant, followed by a NUL
    Text observed; // if asked for, an array of Observations
    Text rounds, harm; // and then these too
    Text notes;        // those of its source store
    Text scripts;      // for whoever runs it: a fingerprint of the files that it read
    Data findings;     // if asked for, what the playtester has noted
} Trial;

enum { TRIAL_FILES = 1 << 0, TRIAL_BEHAVIOUR = 1 << 1, TRIAL_FINDINGS = 1 << 2 };

void trial_run(Trial *trial, Preload *preload, MatchOptions options, unsigned extras);
// A worker's copy of the settings is lost with it. This tells the parent's what the run learnt.
void trial_update_settings(const Trial *trial, Settings *settings);
void trial_pack(const Trial *trial, Text *packed);
void trial_unpack(Trial *trial, const Text *packed);
void trial_free(Trial *trial);

// A Host's `print` that adds to a Text, up to a limit that keeps a runaway script from filling memory.
void trial_capture_print(void *text, const char *line, size_t length);
