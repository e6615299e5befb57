#include "lab/analysis/stats.h"

#include <stdbool.h>

#include "base/maths.h"

enum { HALVINGS = 56 };        // of the interval, in a bisection
enum { EXACT_DEGREES = 1000 }; // of freedom, beyond which t is approximated

static const Estimate UNKNOWN = {NAN, NAN, NAN};

void moments_add(Moments *moments, double value) {
    if (isnan(value)) return;
    double step = value - moments->mean;
    moments->sum += value;
    moments->mean += step / ++moments->count;
    moments->squares += step * (value - moments->mean);
}

// As student_bound, for a normal variable.
static double normal_bound(double risk) {
    double low = 0, high = 40;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(erfc(middle / sqrt(2)) > risk ? &low : &high) = middle;
    }
    return low;
}

// The chance that |t| is below sqrt(degrees) * tan(angle), which for whole degrees is a finite series.
static double student_within(double angle, int degrees) {
    double cosine = cos(angle), sum = 0;
    bool odd = degrees % 2 == 1;
    double term = odd ? cosine : 1;
    for (int power = odd; power <= degrees - 2; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return odd ? (angle + sin(angle) * sum) * 2 / MATHS_PI : sin(angle) * sum;
}

double student_bound(double risk, int degrees_of_freedom) {
    if (degrees_of_freedom > EXACT_DEGREES) {
        // Fisher's expansion about the normal bound.
        double z = normal_bound(risk), square = z * z, n = degrees_of_freedom;
        return z * (1 + (square + 1) / (4 * n) + (5 * square * square + 16 * square + 3) / (96 * n * n));
    }
    double low = 0, high = MATHS_PI / 2;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(student_within(middle, degrees_of_freedom) < 1 - risk ? &low : &high) = middle;
    }
    return sqrt(degrees_of_freedom) * tan(low);
}

static Estimate wilson(double successes, double trials, double risk) {
    double z = normal_bound(risk), share = successes / trials, weight = trials + z * z;
    double centre = (successes + z * z / 2) / weight;
    double margin = z * sqrt(successes * (1 - share) + z * z / 4) / weight;
    return (Estimate){share, successes == 0 ? 0 : centre - margin, successes == trials ? 1 : centre + margin};
}

Estimate estimate_share(double successes, int trials, double risk) {
    return trials == 0 ? UNKNOWN : wilson(successes, trials, risk);
}

Estimate estimate_mean(const Moments *moments, double risk) {
    int count = moments->count;
    if (count < 2) return count == 0 ? UNKNOWN : (Estimate){moments->mean, NAN, NAN};
    double margin = student_bound(risk, count - 1) * sqrt(moments->squares / (count - 1) / count);
    // The running mean of whole numbers is off in its last digit, and the sum is not.
    double mean = margin > 0 && isfinite(moments->sum) ? moments->sum / count : moments->mean;
    return (Estimate){mean, mean - margin, mean + margin};
}

Estimate estimate_share_change(int gained, int lost, int pairs, double risk) {
    if (pairs == 0) return UNKNOWN;
    double up = (gained + 1.0) / (pairs + 2), down = (lost + 1.0) / (pairs + 2), centre = up - down;
    double margin = normal_bound(risk) * sqrt((up + down - centre * centre) / (pairs + 2));
    return (Estimate){(double)(gained - lost) / pairs, greater(centre - margin, -1),
                      lesser(centre + margin, 1)};
}

void pool_add(Pool *pool, int64_t seed, double value) {
    if (isnan(value)) return;
    if (pool->seeds == 0) pool->first = value;
    if (pool->seeds == 0 || seed != pool->seed) {
        pool->seeds++;
        pool->seed = seed;
        pool->sum = pool->count = 0;
    }
    moments_add(&pool->all, value);
    pool->has_negatives |= value < 0;
    value -= pool->first;
    pool->sums_squared += value * (2 * pool->sum + value);
    pool->products += pool->sum + value * (pool->count + 1);
    pool->counts_squared += 2 * pool->count + 1;
    pool->sum += value;
    pool->count++;
}

void pool_add_tries(Pool *pool, double successes, double tries) {
    if (tries <= 0 || pool->all.count + tries > INT32_MAX) return;
    pool->seeds++;
    pool->all.count += (int)tries;
    pool->all.sum += successes;
    pool->all.mean = pool->all.sum / pool->all.count;
    pool->sums_squared += successes * successes;
    pool->products += successes * tries;
    pool->counts_squared += tries * tries;
}

// Of the mean, with each seed as a cluster: the sum of (its sum - the mean * its count)^2, over the count
// squared.
static double variance_by_seed(const Pool *pool) {
    double mean = pool->all.mean - pool->first;
    double scatter = pool->sums_squared - 2 * mean * pool->products + mean * mean * pool->counts_squared;
    return greater(scatter, 0) / pool->all.count / pool->all.count;
}

// Wilson's interval for as many independent runs as would vary as much, less Korn and Graubard's allowance
// for having few seeds. That is never fewer than the seeds, nor more than the runs.
Estimate pool_share(const Pool *pool, double risk) {
    int runs = pool->all.count;
    if (pool->seeds == runs) return estimate_share(pool->all.sum, runs, risk);
    double share = pool->all.sum / runs, trials = pool->seeds;
    if (pool->seeds > 1 && share > 0 && share < 1) {
        double allowance = student_bound(risk, runs - 1) / student_bound(risk, pool->seeds - 1);
        double independent = lesser(share * (1 - share) / greater(variance_by_seed(pool), 1e-300), runs);
        trials = greater(independent * allowance * allowance, trials);
    }
    Estimate estimate = wilson(share * trials, trials, risk);
    estimate.value = share;
    return estimate;
}

static Estimate mean_by_seed(const Pool *pool, double risk) {
    Estimate plain = estimate_mean(&pool->all, risk);
    if (pool->seeds == pool->all.count) return plain;
    if (pool->seeds < 2) return (Estimate){plain.value, NAN, NAN};
    double margin =
        student_bound(risk, pool->seeds - 1) * sqrt(variance_by_seed(pool) * pool->seeds / (pool->seeds - 1));
    return (Estimate){plain.value, plain.value - margin, plain.value + margin};
}

// A count or a length is never below 0, however much a few large ones scatter it.
Estimate pool_mean(const Pool *pool, double risk) {
    Estimate mean = mean_by_seed(pool, risk);
    if (!pool->has_negatives && mean.low < 0) mean.low = 0;
    return mean;
}

static int compare_values(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// From 1, in sorted values. NaN beyond either end.
static double value_of_rank(const Values *values, double rank) {
    return rank >= 1 && rank <= values->count ? values->items[(int)rank - 1] : NAN;
}

Estimate estimate_quantile(Values *values, double share, double risk) {
    LIST_SORT(*values, compare_values);
    double rank = share * values->count, margin = normal_bound(risk) * sqrt(rank * (1 - share));
    return (Estimate){value_of_rank(values, ceil(rank - 1e-9)), value_of_rank(values, floor(rank - margin)),
                      value_of_rank(values, ceil(rank + margin) + 1)};
}

double quantile_slope(Values *values, double share) {
    if (values->count == 0) return 0;
    LIST_SORT(*values, compare_values);
    double low = greater(share - 0.1, 0), high = lesser(share + 0.1, 1), last = values->count - 1;
    return (values->items[(int)(high * last)] - values->items[(int)(low * last)]) / (high - low);
}
