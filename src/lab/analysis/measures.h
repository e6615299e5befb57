// The numbers by which runs are judged: each team's wins, draws, length, and every metric.
#pragma once

#include "lab/analysis/stats.h"
#include "lab/results/results.h"

typedef enum {
    MEASURE_WINS,
    MEASURE_DRAWS,
    MEASURE_LOSSES,
    MEASURE_TIMEOUTS, // these two are reported, but are not in measures_list
    MEASURE_REPORTED, // whether a run has a metric at all
    MEASURE_SECONDS,
    MEASURE_METRIC,
} MeasureKind;

typedef struct {
    MeasureKind kind;
    int index;                           // the team, or the metric's column
    Name name;                           // such as "red.wins"
    int allied_column, bystander_column; // of the team's ALLIED_WIN and OBSERVED_BYSTANDERS, or -1
} Measure;

typedef LIST(Measure) Measures;

// The teams' wins by name, then draws, seconds, and the metrics by name. Returns the number of teams.
int measures_list(const Results *results, Measures *measures);
// NaN if the run failed, or has no such metric.
double measure_of(const Measure *measure, const Row *row);
Estimate measure_estimate(const Measure *measure, const Pool *pool);

// Whether each run gives it 0 or 1.
static inline bool measure_is_share(const Measure *measure) {
    return measure->kind < MEASURE_SECONDS;
}
