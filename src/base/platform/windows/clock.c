#include "base/platform/windows/wide.h"

double clock_seconds(void) {
    LARGE_INTEGER count, per_second;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&per_second);
    return (double)count.QuadPart / (double)per_second.QuadPart;
}

void clock_sleep(double seconds) {
    if (seconds > 0) Sleep((DWORD)(seconds * 1000));
}

// Windows has no timer for processor time, so a ticker looks at how much each thread has used.
typedef struct {
    Ticker ticker;
    HANDLE thread;
    void (*beat)(void *context);
    void *context;
    double period, due;
} Timer;

static _Thread_local Timer *own_timer;

static double seconds_used(HANDLE thread) {
    FILETIME unused, times[2] = {0};
    GetThreadTimes(thread, &unused, &unused, &times[0], &times[1]);
    double low = (double)times[0].dwLowDateTime + times[1].dwLowDateTime;
    return (low + 0x1p32 * (times[0].dwHighDateTime + times[1].dwHighDateTime)) * 1e-7;
}

static void beat_if_due(void *context) {
    Timer *timer = context;
    for (double used = seconds_used(timer->thread); timer->due <= used; timer->due += timer->period)
        timer->beat(timer->context);
}

void process_start_timer(void (*beat)(void *context), void *context, int beats_per_second) {
    system_stop_timer();
    HANDLE thread = OpenThread(THREAD_QUERY_INFORMATION, FALSE, GetCurrentThreadId());
    double period = 1.0 / beats_per_second;
    own_timer = memory_new(sizeof *own_timer);
    *own_timer =
        (Timer){{beat_if_due, own_timer, NULL}, thread, beat, context, period, seconds_used(thread) + period};
    ticker_start(&own_timer->ticker);
}

void system_stop_timer(void) {
    if (!own_timer) return;
    ticker_stop(&own_timer->ticker);
    CloseHandle(own_timer->thread);
    memory_free(own_timer);
    own_timer = NULL;
}
