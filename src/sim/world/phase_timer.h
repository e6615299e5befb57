// A stopwatch for the phases of a tick. It has no effect on the fight.
#pragma once

#include "base/platform.h"

typedef enum {
    TICK_SCRIPT,
    TICK_BRAINS,
    TICK_STEERING,
    TICK_COLLISION,
    TICK_COMBAT,
    TICK_CONTAGION,
    TICK_HOOKS,
    TICK_PHASES
} TickPhase;

static inline const char *tick_phase_name(TickPhase phase) {
    return (const char *[]){
        "script", "brains", "steering", "collision", "combat", "contagion", "hooks"}[phase];
}

// Each function takes NULL for one, and then does nothing.
typedef struct {
    double seconds[TICK_PHASES], began;
    int64_t ticks;
} PhaseTimer;

static inline void phase_timer_begin_tick(PhaseTimer *timer) {
    if (!timer) return;
    timer->ticks++;
    timer->began = clock_seconds();
}

static inline void phase_timer_end(PhaseTimer *timer, TickPhase phase) {
    if (!timer) return;
    double now = clock_seconds();
    timer->seconds[phase] += now - timer->began;
    timer->began = now;
}
