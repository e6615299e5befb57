// The lab's results as plain data. Up to its details, each is the JSON that docs/reference/lab.md describes,
// and lua/spar/meta/reports.lua lists the fields. The modules in lua/spar/internal/reports make text and
// pages of it.
#pragma once

#include "base/data.h"
#include "lab/analysis/comparison.h"
#include "lab/analysis/divergence.h"
#include "lab/analysis/reckoning.h"
#include "lab/analysis/sweep_summary.h"
#include "lab/analysis/tuning.h"
#include "lab/results/conditions.h"
#include "lab/runs/suite.h"
#include "script/sandbox/profile.h"

typedef enum {
    SWEEP_IN_FULL,    // every combination of values, and no details
    SWEEP_IN_TABLES,  // as many combinations as can be read
    SWEEP_WITH_CHARTS // those, and a point for each combination
} SweepDetail;

void report_outcome(Data *data, const Outcome *outcome);
// `spreads` has an entry for each observation, or is NULL for one run.
void report_behaviour(Data *data, const Observations *observations, const Spread *spreads);
// The `basis` of a result is what it rests on. These add its fields to a record that is open.
// Those settings that `results` varies are left out. It may be NULL.
void report_conditions(Data *data, const Conditions *conditions, const Results *results);
// Which robot was on which team. `spreads` is as above.
void report_robots(Data *data, const char *key, const Observations *observations, const Spread *spreads);
// The seeds and the robots, and the teams whose wins or losses need a word.
void report_runs(Data *data, const Summary *summary);
// A sentence for `unjudged`.
void report_doubt(Data *data, const char *format, ...) PRINTF_LIKE(2);
void report_doubt_of_timeouts(Data *data, const Summary *summary, int timeouts);
void report_sweep_basis(Data *data, const Summary *summary, SweepDetail detail);

// From the phase timer and the finished profile that the options hold.
void report_profile(Data *data, const MatchOptions *options);
void report_sweep(Data *data, const Summary *summary, SweepDetail detail);
// Only the failed runs, the notes and the problems.
void report_warnings(Data *data, const Summary *summary);
// Its `change` and `verdict`, into a record that is open.
void report_change(Data *data, const Difference *difference);
void report_comparison(Data *data, const Comparison *comparison, const Divergence *divergence,
                       const Runner runners[2]);
// Goes before it. The summaries are of each version's runs.
void report_comparison_basis(Data *data, const Comparison *comparison, const Summary versions[2],
                             const Conditions *conditions);
void report_tuning(Data *data, const Tuning *tuning, const Conditions *conditions, bool written);
// For the window. lua/spar/meta/workbench.lua lists its fields, of which `needs_player` comes first.
void report_odds(Data *data, const Look *look);
void report_tests(Data *data, const TestResults *results);

static inline void report_estimate(Data *data, const char *key, Estimate estimate) {
    data_open(data, key, DATA_RECORD);
    data_number(data, "value", estimate.value);
    data_number(data, "low", estimate.low);
    data_number(data, "high", estimate.high);
    data_close(data);
}
