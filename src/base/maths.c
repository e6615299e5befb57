#include "base/maths.h"

#include <stdbool.h>

// Constants in pieces whose leading parts have spare bits, so that multiplying by a count is exact.
static const double HALF_PI[] = {1.57079632673412561417e+00, 6.07710050630396597660e-11,
                                 2.02226624879595063154e-21};
static const double LN2[] = {6.93147180369123816490e-01, 1.90821492927058770002e-10};

// 1 - x²/(n(n+1)) (1 - x²/((n+2)(n+3)) (...)): cos x for n = 1, and sin(x)/x for n = 2.
static double alternating_series(double x, int first) {
    double sum = 1;
    for (int n = first + 16; n >= first; n -= 2)
        sum = 1 - x * x / (n * (n + 1)) * sum;
    return sum;
}

// 1 + q/3 + q²/5 + ...: atan(x)/x for q = -x², and atanh(x)/x for q = x².
static double odd_series(double q, int terms) {
    double sum = 0;
    for (int n = terms - 1; n >= 0; n--)
        sum = 1.0 / (2 * n + 1) + q * sum;
    return sum;
}

// (cos, sin) of `quarters` right angles plus `rest`, which is at most an eighth of a turn.
static Vec2 turned(double quarters, double rest) {
    Vec2 v = vec(alternating_series(rest, 1), rest * alternating_series(rest, 2));
    switch ((unsigned)(int)quarters % 4) {
    case 0: return v;
    case 1: return vec(0 - v.y, v.x);
    case 2: return vec(0 - v.x, 0 - v.y);
    default: return vec(v.y, 0 - v.x);
    }
}

// The double nearest to a full turn is a little short, and over many turns that adds up.
static double without_full_turns(double radians) {
    static const double TURN = 2 * MATHS_PI, SHORTFALL = 2.44929359829470635445e-16;
    double rest = fmod(radians, TURN);
    return rest - fmod((radians - rest) / TURN * SHORTFALL, TURN);
}

static Vec2 cos_and_sin(double radians) {
    if (!isfinite(radians)) return vec(NAN, NAN);
    if (fabs(radians) > 1e6) radians = without_full_turns(radians);
    double quarters = floor(radians * (2 / MATHS_PI) + 0.5);
    return turned(quarters, radians - quarters * HALF_PI[0] - quarters * HALF_PI[1] - quarters * HALF_PI[2]);
}

double maths_sin(double radians) {
    return cos_and_sin(radians).y;
}

double maths_cos(double radians) {
    return cos_and_sin(radians).x;
}

double maths_tan(double radians) {
    Vec2 v = cos_and_sin(radians);
    return v.y / v.x;
}

static double atan_up_to_one(double slope) {
    bool steep = slope > 0.41421356237309503; // tan(pi/8)
    double x = steep ? (slope - 1) / (slope + 1) : slope;
    return (steep ? MATHS_PI / 4 : 0) + x * odd_series(-x * x, 22);
}

double maths_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) return NAN;
    double rise = fabs(y), run = fabs(x), angle = 0;
    if (rise > run)
        angle = MATHS_PI / 2 - atan_up_to_one(run / rise);
    else if (rise > 0)
        angle = atan_up_to_one(rise == run ? 1 : rise / run);
    return copysign(signbit(x) ? MATHS_PI - angle : angle, y);
}

double maths_asin(double sine) {
    return maths_atan2(sine, sqrt((1 - sine) * (1 + sine)));
}

double maths_acos(double cosine) {
    return maths_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine);
}

double maths_exp(double x) {
    if (isnan(x)) return NAN;
    if (fabs(x) > 750) return x > 0 ? INFINITY : 0;
    double doublings = floor(x / LN2[0] + 0.5);
    double rest = x - doublings * LN2[0] - doublings * LN2[1];
    double sum = 1;
    for (int n = 14; n >= 1; n--)
        sum = 1 + rest / n * sum;
    return ldexp(sum, (int)doublings);
}

// e^x / 2, which is still finite where e^x is not.
static double half_exp(double x) {
    double root = maths_exp(x / 2);
    return root / 2 * root;
}

// Near zero, the difference of two powers would lose its digits.
double maths_sinh(double x) {
    if (fabs(x) > 1) return half_exp(x) - half_exp(-x);
    double sum = 1;
    for (int n = 18; n >= 2; n -= 2)
        sum = 1 + x * x / (n * (n + 1)) * sum;
    return x * sum;
}

double maths_cosh(double x) {
    return half_exp(x) + half_exp(-x);
}

double maths_tanh(double x) {
    return fabs(x) > 20 ? copysign(1, x) : maths_sinh(x) / maths_cosh(x);
}

double maths_log(double x) {
    if (isnan(x) || x < 0) return NAN;
    if (x == 0) return -INFINITY;
    if (isinf(x)) return x;
    int doublings = 0;
    double mantissa = frexp(x, &doublings);
    if (mantissa < 0.7071067811865476) {
        mantissa *= 2;
        doublings--;
    }
    double s = (mantissa - 1) / (mantissa + 1);
    return doublings * LN2[0] + (2 * s * odd_series(s * s, 12) + doublings * LN2[1]);
}

double maths_log_base(double x, double base) {
    double result = maths_log(x) / maths_log(base);
    double whole = floor(result + 0.5);
    if (!(fabs(whole) <= 1023)) return result;
    double power = 1;
    for (int n = (int)fabs(whole); n > 0; n--)
        power *= base;
    return (whole < 0 ? 1 / power : power) == x ? whole : result;
}

double maths_log10(double x) {
    return maths_log_base(x, 10);
}

Vec2 vec_from_degrees(double degrees) {
    degrees = fmod(degrees, 360);
    double quarters = floor(degrees / 90 + 0.5);
    return turned(quarters, (degrees - quarters * 90) * (MATHS_PI / 180));
}

double vec_degrees(Vec2 v) {
    // Adding zero turns -0 into 0, so that due left is 180 and never -180.
    return maths_atan2(v.y + 0.0, v.x + 0.0) / MATHS_PI * 180;
}
