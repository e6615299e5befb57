// A sweep's statistics for a terminal, for a program, and as one self-contained web page.
#pragma once

#include "lab/analysis/sweep_summary.h"

#define POOLING_CAVEAT                                                                                       \
    "The totals pool all the values. These share seeds, so pooled intervals can be too narrow."

void report_text(const Summary *summary, Text *out);
// One object on one line.
void report_json(const Summary *summary, Text *out);
void report_html(const Summary *summary, Text *out);

// "600 runs, 2 failed".
void report_count_runs(const Summary *summary, Text *out);
// The first few places at which runs failed, each with a command that reproduces it.
void report_failures(const Summary *summary, Text *out);
// These give rows in the form that columns_align takes.
void report_means(const Summary *summary, Text *rows);
// With these measures, for the first `most` combinations of values.
void report_combinations(const Summary *summary, const int *measures, int count, int most, Text *rows);
// A varied value: a number or a boolean as such, and otherwise a string.
void report_value_json(const char *value, Text *out);
