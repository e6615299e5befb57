// Means, shares and their intervals. `risk` is the chance that an interval misses the truth.
#pragma once

#include "base/list.h"
#include <stdint.h>

#define USUAL_RISK 0.05

// Running sums, in Welford's form, which keeps its digits when the mean is large. All zeros is empty.
typedef struct {
    int count;
    double sum, mean, squares;
} Moments;

// What cannot be known from so few runs is NaN.
typedef struct {
    double value, low, high;
} Estimate;

// Values from runs that may share their seeds, and so be alike. All zeros is empty.
typedef struct {
    Moments all;
    bool has_negatives;
    int seeds;
    int64_t seed; // the last, with
    int count;    // how many values it has had,
    double sum;   // and their sum
    // Over the seeds, of each one's sum and count. The first value is taken from every value, to keep the
    // digits.
    double first, sums_squared, products, counts_squared;
} Pool;

// NaN stands for no value, and is left out.
void moments_add(Moments *moments, double value);

// The bound that a Student's t variable exceeds, on one side or the other, with chance `risk`.
double student_bound(double risk, int degrees_of_freedom);

// Wilson's score interval.
Estimate estimate_share(double successes, int trials, double risk);
typedef LIST(double) Values;
// The value that this share is at or below. The interval is between two of the values, so it assumes no
// shape. Both sort them.
Estimate estimate_quantile(Values *values, double share, double risk);
// How fast that value rises with the share; 0 if there are no values.
double quantile_slope(Values *values, double share);
// Student's t interval.
Estimate estimate_mean(const Moments *moments, double risk);
// The change of a share over `pairs` paired trials, of which some were `gained` and some `lost`: the adjusted
// Wald interval of Bonett and Price.
Estimate estimate_share_change(int gained, int lost, int pairs, double risk);

// All the values of one seed must come one after another. NaN is left out.
void pool_add(Pool *pool, int64_t seed, double value);
// All of one seed's values at once, each of which is 0 or 1. A pool that is filled so gives only a share.
void pool_add_tries(Pool *pool, double successes, double tries);
// These go by how the seeds differ from each other. With one value to a seed they are the plain intervals.
Estimate pool_share(const Pool *pool, double risk);
Estimate pool_mean(const Pool *pool, double risk);
