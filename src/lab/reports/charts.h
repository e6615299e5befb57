// The pictures of the HTML report. Colour never carries a meaning alone: lines differ in their markers too,
// and every cell of a heat map holds its number.
#pragma once

#include "lab/analysis/sweep_summary.h"

// A colour from the Okabe-Ito palette, which readers with any common colour blindness can tell apart.
const char *chart_color(const Summary *summary, int measure);

// `count` measures from `first`, along an axis, with their intervals. `groups` is summary_cross of the axis.
void chart_curves(const Summary *summary, const Groups *groups, int axis, int first, int count, Text *out);
// How a measure is spread over the runs.
void chart_histogram(const Summary *summary, int measure, Text *out);

typedef struct {
    const Measure *measure;
    const char *across, *down; // what the columns and the rows are
    StringList columns, rows;  // their labels
    LIST(Estimate) cells;      // row by row
} HeatMap;

// A table. Shares shade from brown through white at one half to green, and other measures from light to dark.
void chart_heat_map(const HeatMap *map, Text *out);
