// The lab's results as plain data. Up to its details, each is the JSON that docs/reference/lab.md describes,
// and lua/spar/meta/reports.lua lists the fields. The modules in lua/spar/internal/reports make text and
// pages of it.
#pragma once

#include "base/data.h"
#include "lab/analysis/comparison.h"
#include "lab/analysis/divergence.h"
#include "lab/analysis/sweep_summary.h"
#include "lab/analysis/tuning.h"
#include "lab/runs/suite.h"
#include "script/sandbox/profile.h"

typedef enum {
    SWEEP_IN_FULL,    // every combination of values, and no details
    SWEEP_IN_TABLES,  // as many combinations as can be read
    SWEEP_WITH_CHARTS // those, and the statistics along each axis and pair of axes
} SweepDetail;

void report_outcome(Data *data, const Outcome *outcome);
// `spreads` has an entry for each observation, or is NULL for one run.
void report_behaviour(Data *data, const Observations *observations, const Spread *spreads);
// From the phase timer and the finished profile that the options hold.
void report_profile(Data *data, const MatchOptions *options);
void report_sweep(Data *data, const Summary *summary, SweepDetail detail);
// Only the failed runs, the notes and the problems.
void report_warnings(Data *data, const Summary *summary);
void report_comparison(Data *data, const Comparison *comparison, const Divergence *divergence,
                       const Runner runners[2]);
void report_tuning(Data *data, const Tuning *tuning, bool written);
void report_tests(Data *data, const TestResults *results);

static inline void report_estimate(Data *data, const char *key, Estimate estimate) {
    data_open(data, key, DATA_RECORD);
    data_number(data, "value", estimate.value);
    data_number(data, "low", estimate.low);
    data_number(data, "high", estimate.high);
    data_close(data);
}
