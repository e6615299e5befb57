// A stopwatch for the parts of a tick. It has no effect on the fight.
#pragma once

#include "base/platform.h"

typedef enum {
    LAP_SCRIPT,
    LAP_BRAINS,
    LAP_STEERING,
    LAP_COLLISION,
    LAP_COMBAT,
    LAP_CONTAGION,
    LAP_HOOKS,
    LAPS
} Lap;

static inline const char *lap_name(Lap lap) {
    return (const char *[]){"script", "brains", "steering", "collision", "combat", "contagion", "hooks"}[lap];
}

// Each function takes NULL for one, and then does nothing.
typedef struct {
    double seconds[LAPS], began;
    int64_t ticks;
} Laps;

static inline void laps_begin_tick(Laps *laps) {
    if (!laps) return;
    laps->ticks++;
    laps->began = clock_seconds();
}

static inline void laps_end(Laps *laps, Lap lap) {
    if (!laps) return;
    double now = clock_seconds();
    laps->seconds[lap] += now - laps->began;
    laps->began = now;
}
