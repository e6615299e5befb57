// Spreads numbered jobs over processes, and hands back their results in order whatever their number.
// Processes, because the watchdog's timer belongs to a whole one, and a crash should cost only its own job.
#pragma once

#include "base/text.h"

typedef struct {
    int count, processes;
    void *context;
    // In a worker, or with one process in the caller's own.
    void (*run)(void *context, int job, Text *result);
    // In the caller. `result` is NULL if the job crashed.
    void (*collect)(void *context, int job, const Text *result);
    // First thing in each new process. May be NULL.
    void (*on_fork)(void);
    bool isolated; // even one process is a worker, so that a crash cannot take the caller along
    // Once `collect` sets this, the jobs that are left are dropped. May be NULL.
    const bool *cancelled;
} Jobs;

void workers_run(const Jobs *jobs);
// Those that this process may use, which under a cluster's scheduler are fewer than the machine has.
int workers_processor_count(void);
