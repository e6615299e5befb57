// The differences between two versions that have run the same seeds.
#pragma once

#include "lab/analysis/measures.h"

typedef enum { VERDICT_SAME, VERDICT_NOISE, VERDICT_LOWER, VERDICT_HIGHER } Verdict;

typedef struct {
    Measure measure;
    int pairs, changed; // the seeds on which both versions have it, and those on which it differs
    double before, after;
    Estimate change;
    Verdict verdict;
} Difference;

typedef struct {
    int seeds, pairs, changed; // all, those on which neither version failed, and those that end differently
    int tested, real;          // the measures that changed at all, and those that did beyond noise
    int timeouts[2];           // before and after
    LIST(Difference) differences;
} Comparison;

// `before` and `after` are `seeds` rows each, of these results. The intervals are widened so that they all
// hold at once but for that `risk` (Bonferroni), since one measure in twenty would otherwise differ by luck.
void comparison_make(Comparison *comparison, const Results *results, const Row *before, const Row *after,
                     int seeds, double risk);
