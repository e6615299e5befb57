#include "lab/analysis/stats.h"

#include <stdbool.h>

#include "base/maths.h"

enum { HALVINGS = 56, EXACT_DEGREES = 1000 };

static const Estimate UNKNOWN = {NAN, NAN, NAN};

void moments_add(Moments *moments, double value) {
    if (isnan(value)) return;
    double step = value - moments->mean;
    moments->sum += value;
    moments->mean += step / ++moments->count;
    moments->squares += step * (value - moments->mean);
}

double normal_bound(double risk) {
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

Estimate estimate_share(double successes, int trials, double risk) {
    if (trials == 0) return UNKNOWN;
    double z = normal_bound(risk), share = successes / trials, weight = trials + z * z;
    double centre = (successes + z * z / 2) / weight;
    double margin = z * sqrt(successes * (1 - share) + z * z / 4) / weight;
    return (Estimate){share, successes == 0 ? 0 : centre - margin, successes == trials ? 1 : centre + margin};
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
