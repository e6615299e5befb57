#include "base/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>
#endif

#include "base/vec.h"

// Worker k does jobs k, k + processes, and so on, writing each result's length and then its bytes.
typedef struct {
    pid_t process;
    FILE *results; // NULL if there is no process
} Worker;

_Noreturn static void work(const Jobs *jobs, int first, int stride, FILE *results) {
#ifdef __linux__
    // Elsewhere a worker outlives a parent that is killed until it has a result to give.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    if (jobs->begin) jobs->begin(jobs->context);
    Text result = {0};
    for (int job = first; results && job < jobs->count; job += stride) {
        text_clear(&result);
        jobs->run(jobs->context, job, &result);
        fwrite(&result.length, sizeof result.length, 1, results);
        fwrite(text_string(&result), 1, (size_t)result.length, results);
        if (fflush(results) != 0) break;
    }
    _exit(0);
}

static Worker start_worker(const Jobs *jobs, int first, int stride) {
    int ends[2];
    if (first >= jobs->count || pipe(ends) != 0) return (Worker){0};
#ifdef __linux__
    // Room for a quick worker to get well ahead of a slow one.
    fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);
#endif
    fflush(NULL);
    pid_t process = fork();
    close(ends[process == 0 ? 0 : 1]);
    if (process == 0) work(jobs, first, stride, fdopen(ends[1], "wb"));
    FILE *results = process > 0 ? fdopen(ends[0], "rb") : NULL;
    if (results)
        setvbuf(results, NULL, _IONBF, 0);
    else
        close(ends[0]);
    return (Worker){process, results};
}

static void stop_worker(Worker *worker) {
    if (!worker->results) return;
    fclose(worker->results);
    kill(worker->process, SIGKILL);
    while (waitpid(worker->process, NULL, 0) < 0 && errno == EINTR) {
    }
    *worker = (Worker){0};
}

static bool read_result(const Worker *worker, Text *result) {
    // Being woken for each result would cost a twentieth of a short fight, so a few are let gather.
    enum { NAP_MILLISECONDS = 10 };
    if (poll(&(struct pollfd){fileno(worker->results), POLLIN, 0}, 1, 0) == 0)
        poll(NULL, 0, NAP_MILLISECONDS);
    int length = 0;
    if (fread(&length, sizeof length, 1, worker->results) != 1) return false;
    char chunk[4096];
    while (result->length < length) {
        size_t got = fread(chunk, 1, (size_t)int_min(sizeof chunk, length - result->length), worker->results);
        if (got == 0) return false;
        text_add_bytes(result, chunk, got);
    }
    return true;
}

void workers_run(const Jobs *jobs) {
    int processes = int_max(1, int_min(jobs->processes, jobs->count));
    Worker *workers = memory_new((size_t)processes * sizeof *workers);
    for (int i = 0; (processes > 1 || jobs->isolated) && i < processes; i++)
        workers[i] = start_worker(jobs, i, processes);
    Text result = {0};
    for (int job = 0; job < jobs->count && !(jobs->cancelled && *jobs->cancelled); job++) {
        Worker *worker = &workers[job % processes];
        text_clear(&result);
        // Also when the system would give no more processes.
        if (!worker->results) jobs->run(jobs->context, job, &result);
        bool crashed = worker->results && !read_result(worker, &result);
        jobs->collect(jobs->context, job, crashed ? NULL : &result);
        if (!crashed) continue;
        stop_worker(worker);
        *worker = start_worker(jobs, job + processes, processes);
    }
    for (int i = 0; i < processes; i++)
        stop_worker(&workers[i]);
    memory_free(workers);
    text_free(&result);
}

int workers_processor_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return int_max(1, CPU_COUNT(&allowed));
#endif
    return int_max(1, (int)sysconf(_SC_NPROCESSORS_ONLN));
}
