// Means, shares and their intervals. `risk` is the chance that an interval misses the truth.
#pragma once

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

// NaN stands for no value, and is left out.
void moments_add(Moments *moments, double value);

// The bound that a normal or a Student's t variable exceeds, on one side or the other, with chance `risk`.
double normal_bound(double risk);
double student_bound(double risk, int degrees_of_freedom);

// Wilson's score interval.
Estimate estimate_share(double successes, int trials, double risk);
// Student's t interval.
Estimate estimate_mean(const Moments *moments, double risk);
// The change of a share over `pairs` paired trials, of which some were `gained` and some `lost`: the adjusted
// Wald interval of Bonett and Price.
Estimate estimate_share_change(int gained, int lost, int pairs, double risk);
