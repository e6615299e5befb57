// The numbers by which runs are judged: each team's wins, draws, length, and every metric.
#pragma once

#include "lab/analysis/stats.h"
#include "lab/results/results.h"

typedef enum {
    MEASURE_WINS,
    MEASURE_DRAWS,
    MEASURE_REPORTED, // whether a run has a metric at all
    MEASURE_SECONDS,
    MEASURE_METRIC,
} MeasureKind;

typedef struct {
    MeasureKind kind;
    int index; // the team, or the metric's column
    Name name; // such as "red.wins"
} Measure;

typedef LIST(Measure) Measures;

// The teams' wins by name, then draws, seconds, and the metrics by name. Returns the number of teams.
int measures_list(const Results *results, Measures *measures);
// NaN if the run failed, or has no such metric.
double measure_of(const Measure *measure, const Row *row);
Estimate measure_estimate(const Measure *measure, const Moments *moments);

// Whether each run gives it 0 or 1.
static inline bool measure_is_share(const Measure *measure) {
    return measure->kind < MEASURE_SECONDS;
}

// For people: a share in per cent, and anything else to about four digits.
void measure_add_value(const Measure *measure, double value, Text *out);
// "54.2% (50.1 to 58.1)".
void measure_add_estimate(const Measure *measure, Estimate estimate, Text *out);
// "+4.2% (-0.1 to +8.1)".
void measure_add_change(const Measure *measure, Estimate change, Text *out);
// `start`, and then the number, or null if it is not finite.
void number_json(const char *start, double number, Text *out);
// `{"value":…,"low":…,"high":…}`, with null for what is unknown.
void estimate_json(Estimate estimate, Text *out);
