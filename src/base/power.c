// x to the power y, as exp(y log x) in twice the precision of a double, so that it is nearly always the
// nearest double to the truth, and exactly the truth where a double can hold that.
#include <stdbool.h>

#include "base/maths.h"

// The sum of two doubles, of which `low` lies below the last digit of `high`.
typedef struct {
    double high, low;
} Wide;

static const Wide LN2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

static Wide wide(double number) {
    return (Wide){number, 0};
}

static Wide exact_sum(double a, double b) {
    double sum = a + b, part = sum - a;
    return (Wide){sum, (a - (sum - part)) + (b - part)};
}

// The leading half of its digits. The product of two such halves is exact.
static double upper_half(double number) {
    double scaled = number * (0x1p27 + 1);
    return scaled - (scaled - number);
}

static Wide add(Wide a, Wide b) {
    Wide sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + a.low + b.low);
}

static Wide multiply(Wide a, Wide b) {
    double product = a.high * b.high, a1 = upper_half(a.high), b1 = upper_half(b.high);
    double a2 = a.high - a1, b2 = b.high - b1, lost = a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2;
    return exact_sum(product, lost + (a.high * b.low + a.low * b.high));
}

static Wide divide(Wide a, Wide b) {
    double guess = a.high / b.high;
    return exact_sum(guess, add(a, multiply(b, wide(-guess))).high / b.high);
}

// In both series only the first terms are large enough to need the width.
static Wide wide_log(double x) {
    int doublings = 0;
    double mantissa = frexp(x, &doublings);
    if (mantissa < 0.7071067811865476) {
        mantissa *= 2;
        doublings--;
    }
    Wide s = divide(wide(mantissa - 1), exact_sum(mantissa, 1)), square = multiply(s, s), sum = {0, 0};
    for (int n = 33; n > 9; n -= 2)
        sum.high = 2.0 / n + square.high * sum.high;
    for (int n = 9; n > 0; n -= 2)
        sum = add(divide(wide(2), wide(n)), multiply(square, sum));
    return add(multiply(LN2, wide(doublings)), multiply(s, sum));
}

static double wide_exp(Wide x) {
    double doublings = floor(x.high / LN2.high + 0.5);
    Wide rest = add(x, multiply(LN2, wide(-doublings))), sum = {1, 0};
    for (int n = 18; n > 6; n--)
        sum.high = 1 + rest.high / n * sum.high;
    for (int n = 6; n > 0; n--)
        sum = add(wide(1), divide(multiply(rest, sum), wide(n)));
    return ldexp(sum.high, (int)doublings);
}

static double power_of_size(double size, double y) {
    if (size == 1) return 1;
    if (size == 0 || isinf(size) || isinf(y)) return (size > 1) == (y > 0) ? INFINITY : 0;
    if (y == 0.5) return sqrt(size);
    Wide logarithm = wide_log(size);
    if (fabs(logarithm.high * y) > 750) return logarithm.high * y > 0 ? INFINITY : 0;
    return wide_exp(multiply(logarithm, wide(y)));
}

double maths_pow(double x, double y) {
    if (y == 0 || x == 1) return 1;
    if (isnan(x) || isnan(y) || (x < 0 && isfinite(x) && y != floor(y))) return NAN;
    bool is_odd = isfinite(y) && fabs(fmod(y, 2)) == 1;
    return signbit(x) && is_odd ? -power_of_size(-x, y) : power_of_size(fabs(x), y);
}
