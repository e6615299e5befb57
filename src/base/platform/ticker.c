#include "base/platform.h"

#include <pthread.h>
#include <signal.h>
#include <time.h>

#include "base/platform/system.h"

// One thread serves every ticker, and lives only while there is one, so that the library can be unloaded.
static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER, listing = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t emptied = PTHREAD_COND_INITIALIZER;
static pthread_t thread;
static Ticker *tickers;

static struct timespec next_beat(void) {
    enum { BILLION = 1000000000 };
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    time.tv_nsec += BILLION / TICKER_BEATS_PER_SECOND;
    return (struct timespec){time.tv_sec + time.tv_nsec / BILLION, time.tv_nsec % BILLION};
}

static void *keep_time(void *unused) {
#ifndef _WIN32
    // The program's signals are none of this thread's business.
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
#endif
    pthread_mutex_lock(&listing);
    while (tickers) {
        struct timespec due = next_beat();
        if (pthread_cond_timedwait(&emptied, &listing, &due) == 0) continue;
        for (const Ticker *ticker = tickers; ticker; ticker = ticker->next)
            ticker->beat(ticker->context);
    }
    pthread_mutex_unlock(&listing);
    return unused;
}

// A game may unload the library with a world still open, as LuaJIT does when it quits. So the thread holds
// it.
static void *hold;

static bool start_thread(void) {
    if (pthread_create(&thread, NULL, keep_time, NULL) != 0) return false;
    hold = system_hold_library(&hold);
    return true;
}

bool ticker_start(Ticker *ticker) {
    pthread_mutex_lock(&starting);
    pthread_mutex_lock(&listing);
    ticker->next = tickers;
    bool has_thread = tickers || start_thread();
    if (has_thread) tickers = ticker;
    pthread_mutex_unlock(&listing);
    pthread_mutex_unlock(&starting);
    return has_thread;
}

void ticker_stop(Ticker *ticker) {
    pthread_mutex_lock(&starting);
    pthread_mutex_lock(&listing);
    Ticker **link = &tickers;
    while (*link && *link != ticker)
        link = &(*link)->next;
    bool was_last = *link && !tickers->next;
    if (*link) *link = ticker->next;
    if (was_last) pthread_cond_signal(&emptied);
    pthread_mutex_unlock(&listing);
    if (was_last) pthread_join(thread, NULL);
    if (was_last && hold) system_release_library(hold);
    pthread_mutex_unlock(&starting);
}
