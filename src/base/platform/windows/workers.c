#include "base/platform/windows/wide.h"

#include <process.h>

#include "base/vec.h"

// Enough for a quick worker to get well ahead of a slow one.
enum { WAITING_MOST = 256 };

// Worker k does jobs k, k + stride, and so on. Its results wait in a ring for their turn.
typedef struct {
    const Jobs *jobs;
    void *context;
    int first, stride;
    HANDLE thread; // NULL if there is none
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
    int made, taken;
    bool is_stopped;
    Text results[WAITING_MOST];
} Worker;

// Returns whether to go on.
static bool hand_in(Worker *worker, Text result) {
    AcquireSRWLockExclusive(&worker->lock);
    worker->results[worker->made++ % WAITING_MOST] = result;
    WakeAllConditionVariable(&worker->changed);
    while (worker->made - worker->taken == WAITING_MOST && !worker->is_stopped)
        SleepConditionVariableSRW(&worker->changed, &worker->lock, INFINITE, 0);
    bool goes_on = !worker->is_stopped;
    ReleaseSRWLockExclusive(&worker->lock);
    return goes_on;
}

static Text take_next(Worker *worker) {
    AcquireSRWLockExclusive(&worker->lock);
    while (worker->made == worker->taken)
        SleepConditionVariableSRW(&worker->changed, &worker->lock, INFINITE, 0);
    Text result = worker->results[worker->taken++ % WAITING_MOST];
    WakeAllConditionVariable(&worker->changed);
    ReleaseSRWLockExclusive(&worker->lock);
    return result;
}

static unsigned __stdcall work(void *own) {
    Worker *worker = own;
    const Jobs *jobs = worker->jobs;
    if (jobs->begin) jobs->begin(worker->context);
    for (int job = worker->first; job < jobs->count; job += worker->stride) {
        Text result = {0};
        jobs->run(worker->context, job, &result);
        if (!hand_in(worker, result)) break;
    }
    system_stop_timer();
    return 0;
}

// The job that it is on is finished first.
static void stop_worker(Worker *worker) {
    AcquireSRWLockExclusive(&worker->lock);
    worker->is_stopped = true;
    WakeAllConditionVariable(&worker->changed);
    ReleaseSRWLockExclusive(&worker->lock);
    if (worker->thread) WaitForSingleObject(worker->thread, INFINITE);
    if (worker->thread) CloseHandle(worker->thread);
    while (worker->taken < worker->made)
        text_free(&worker->results[worker->taken++ % WAITING_MOST]);
    if (worker->context) worker->jobs->drop(worker->context);
}

void workers_run(const Jobs *jobs) {
    int count = int_max(1, int_min(jobs->processes, jobs->count));
    Worker *workers = memory_new((size_t)count * sizeof *workers);
    for (int i = 0; (count > 1 || jobs->isolated) && i < count; i++) {
        workers[i] =
            (Worker){.jobs = jobs, .context = jobs->copy(jobs->context), .first = i, .stride = count};
        workers[i].thread = (HANDLE)_beginthreadex(NULL, 0, work, &workers[i], 0, NULL);
    }
    for (int job = 0; job < jobs->count && !(jobs->cancelled && *jobs->cancelled); job++) {
        Worker *worker = &workers[job % count];
        Text result = worker->thread ? take_next(worker) : (Text){0};
        if (!worker->thread) jobs->run(jobs->context, job, &result);
        jobs->collect(jobs->context, job, &result);
        text_free(&result);
    }
    for (int i = 0; i < count; i++)
        stop_worker(&workers[i]);
    memory_free(workers);
}

int workers_processor_count(void) {
    DWORD_PTR allowed = 1, all = 1;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return int_max(1, __builtin_popcountll(allowed));
}
