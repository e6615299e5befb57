// Searches ranges of values for a mean or a percentile that hits each target, and confirms the result on
// seeds of its own.
#pragma once

#include "lab/analysis/measures.h"
#include "lab/analysis/search.h"
#include "lab/runs/runner.h"
#include "lab/runs/variation.h"

typedef struct {
    Measure measure; // only its name, until a run has shown what it is
    double goal, tolerance;
    double quantile; // the share of runs that are to be at or below the goal; 0 if it is a mean
    bool in_per_cent, has_tolerance; // as it was written
    Estimate found;
    int runs; // of the confirming ones, that have the measure
} Target;

// From NAME=VALUE or NAME=VALUE+-TOLERANCE.
bool target_read(Target *target, const char *text, Fault *fault);
bool target_is_met(const Target *target);

// Start one with the fields up to `seeds`, and zeros for the rest.
typedef struct {
    Runner *runner; // with a varied setting for each range; it is left with the values that were found
    const Variations *ranges;
    LIST(Target) targets;
    int64_t first_seed;
    int seeds; // for confirming. The search uses those that follow them

    Name scenario;
    int searched;       // runs
    Results confirming; // free these
    double best[AXIS_LIMIT];
    const Sample *samples; // those being run
    Fault *fault;
} Tuning;

// Returns false if a run failed, or a target is no measure. A target that is missed is no failure.
bool tuning_run(Tuning *tuning, Fault *fault);
bool tuning_has_succeeded(const Tuning *tuning);
// Saves the values in the files that define them. `report` gets a line for each.
bool tuning_write(Tuning *tuning, Text *report);
