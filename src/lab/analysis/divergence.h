// Where two versions of one fight part ways.
#pragma once

#include "lab/runs/runner.h"

// All zeros is none.
typedef struct {
    bool found;
    int64_t seed;
    Tick tick;
    uint32_t agent; // 0 if the fights differ though every decision is the same
    Name robot;
    Text choices[2]; // before and after, such as "starts slam at #2"
} Divergence;

// Looks through the seeds whose rows differ, from the first, for a decision that does. A decision is an
// action that an agent starts, or a new target, state or place to walk to.
void divergence_find(Divergence *divergence, Runner runners[2], const Row *before, const Row *after,
                     int seeds);
void divergence_free(Divergence *divergence);
