// Clocks, statistics and the lines of the report.
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "bench.h"

double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(Samples *samples, double share) {
    LIST_SORT(*samples, compare_numbers);
    return samples->count > 0 ? samples->items[(int)(share * (samples->count - 1) + 0.5)] : NAN;
}

double take_median(Samples *samples) {
    double median = percentile(samples, 0.5);
    LIST_FREE(*samples);
    return median;
}

double resident_bytes(void) {
#ifdef __GLIBC__
    // What an earlier row has freed would otherwise serve this one unseen.
    malloc_trim(0);
#endif
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file) return NAN;
    const char *second = fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    fclose(file);
    return second ? strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) : NAN;
}

void measure_apart(void (*measure)(void *data), void *data, size_t size) {
    void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) abort();
    memcpy(shared, data, size);
    pid_t child = fork();
    if (child == 0) {
        measure(shared);
        _exit(0);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) exit(1);
    memcpy(data, shared, size);
    munmap(shared, size);
}

void report(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("  ", stdout);
    vprintf(format, arguments);
    puts("");
    va_end(arguments);
}

void report_figure(const char *what, double figure) {
    report("%s: %.4g", what, figure);
}

void give_up(const Fault *fault) {
    fprintf(stderr, "%s:%d: %s\n", fault->file, fault->line, fault->message);
    exit(1);
}
