// What the rows of the benchmark share. A row is a function that measures and prints; main.c lists them.
#pragma once

#include "match/match.h"

typedef struct {
    bool alone; // leave the peers out, as when profiling
} Bench;

typedef void Row(const Bench *bench);

Row row_crossing, row_crush, row_armies, row_stampede, row_pedestrians, row_tree, row_paths, row_scaling;

Row row_doors, row_library, row_frozen, row_game, row_window, row_workbench, row_odds, row_panels;

typedef LIST(double) Samples;

// The processor time that this thread has had, which a busy machine disturbs less than the time of day.
double thread_seconds(void);
// The value that this share of the samples lies below. Sorts them.
double percentile(Samples *samples, double share);
// Frees the samples.
double take_median(Samples *samples);
// What the process holds in memory.
double resident_bytes(void);
// Runs `measure` in a process of its own, whose heap is fresh, and copies back the `size` bytes of `data`.
void measure_apart(void (*measure)(void *data), void *data, size_t size);

// A line of figures under the row's name.
__attribute__((format(printf, 1, 2))) void report(const char *format, ...);
void report_figure(const char *what, double figure);
_Noreturn void give_up(const Fault *fault);

// The step of the faster peer on the crossing, in seconds. It is measured once for each count.
double peer_step(int count);
