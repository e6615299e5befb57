#include "cli/timer.h"

#include "base/platform.h"

static Watchdog watchdog;

Watchdog *timer_watchdog(void) {
    return &watchdog;
}

static void beat(void) {
    watchdog_beat(&watchdog);
}

// It counts processor time, so a busy machine or a suspended laptop does not make a script look endless.
void timer_start(void) {
    process_start_timer(beat, WATCHDOG_BEATS_PER_SECOND);
}
