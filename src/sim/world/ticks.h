// The world's unit of time.
#pragma once

#include <math.h>
#include <stdint.h>

enum { TICKS_PER_SECOND = 60 };

typedef int64_t Tick;

static inline Tick ticks_from_seconds(double seconds) {
    return (Tick)floor(seconds * TICKS_PER_SECOND + 0.5);
}

// A division, so that 24 ticks is the very number that a script writes as 0.4.
static inline double seconds_from_ticks(Tick ticks) {
    return (double)ticks / TICKS_PER_SECOND;
}
