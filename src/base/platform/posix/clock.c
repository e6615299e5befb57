#include "base/platform.h"

#include <math.h>
#include <time.h>

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void clock_sleep(double seconds) {
#ifdef __EMSCRIPTEN__
    // A page cannot sleep, only spin. The browser paces it.
    seconds = 0;
#endif
    if (seconds <= 0) return;
    struct timespec span = {.tv_sec = (time_t)seconds, .tv_nsec = (long)(fmod(seconds, 1) * 1e9)};
    nanosleep(&span, NULL);
}
