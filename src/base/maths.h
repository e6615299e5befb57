// Functions that give the same bits on every machine, which the C library's do not: it picks its code by
// processor. These use only operations that IEEE 754 defines exactly, and are good to a few last digits.
#pragma once

#include "base/vec.h"

#define MATHS_PI 3.14159265358979323846

double maths_sin(double radians);
double maths_cos(double radians);
double maths_tan(double radians);
double maths_asin(double sine);
double maths_acos(double cosine);
double maths_atan2(double y, double x);
double maths_exp(double x);
double maths_sinh(double x);
double maths_cosh(double x);
double maths_tanh(double x);
double maths_log(double x);
double maths_log10(double x);
// With the special cases of C's pow.
double maths_pow(double x, double y);
// Exact where `x` is a whole power of `base`.
double maths_log_base(double x, double base);

// The unit vector at an angle; exact at right angles.
Vec2 vec_from_degrees(double degrees);
// The angle of `v`, above -180 and up to 180.
double vec_degrees(Vec2 v);
