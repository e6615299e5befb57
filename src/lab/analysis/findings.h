// What the behaviour check has to say, of one run or of many.
#pragma once

#include "lab/runs/behaviour.h"

// An action that was never chosen, or a trouble that some agent had.
static inline bool observation_is_finding(const Observation *seen) {
    return seen->kind == OBSERVED_ACTION ? seen->count == 0 : seen->kind >= OBSERVED_STUCK && seen->count > 0;
}

// Just past the actions of one robot that start at `first`, or `first` if that is no action.
int observations_end_of_actions(const Observations *observations, int first);

// Where there are many runs: which of them had an observation's trouble.
typedef struct {
    int runs;
    const char *command; // of the first
} Spread;

// `spreads` has an entry for each observation, or is NULL for one run. Each finding becomes a sentence, and
// a command to see it by, if there is one, follows after a newline.
void findings_describe(const Observations *observations, const Spread *spreads, StringList *sentences);
// A heading, and the sentences indented under it.
void findings_print(const Observations *observations, const Spread *spreads, Text *out);
// An object with `actions` and `findings`.
void findings_json(const Observations *observations, const Spread *spreads, Text *out);
