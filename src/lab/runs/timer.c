#include "lab/runs/timer.h"

#include "base/platform.h"

static void beat(void *watchdog) {
    watchdog_beat(watchdog);
}

// It counts processor time, so a busy machine or a suspended laptop does not make a script look endless.
void timer_start(Watchdog *watchdog) {
    if (watchdog) process_start_timer(beat, watchdog, WATCHDOG_BEATS_PER_SECOND);
}
