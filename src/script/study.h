// Runs a module of lua/spar/internal/studies, which chooses its next fights by how the last ones went.
#pragma once

#include "base/data.h"
#include "base/fault.h"

// One fight: a seed, and a value for each setting that the study varies.
typedef struct {
    int64_t seed;
    StringList values;
} Bout;

typedef LIST(Bout) Bouts;

typedef struct {
    const char *shipped, *name;
    const Data *brief;
    void *context;
    // Adds the list `runs`, in the order of the bouts. Returns false, with the fault set, to end the study.
    bool (*fight)(void *context, const char *activity, const Bouts *bouts, Data *answer, Fault *fault);
    // The `spar play` or `spar run` of a bout.
    void (*write_command)(void *context, const char *verb, const Bout *bout, int64_t pause_at, Text *out);
    // An interval for a share, as `value`, `low` and `high`.
    void (*estimate)(double successes, int trials, Data *answer);
} Study;

bool study_conduct(const Study *study, Data *result, Fault *fault);
