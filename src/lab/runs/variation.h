// One `--vary`: the values that a sweep goes through, or the range that a search may move in.
#pragma once

#include "base/fault.h"
#include "base/list.h"

enum { LEVEL_LIMIT = 100000 };

// All zeros is empty.
typedef struct {
    Text path;
    StringList values;     // for a sweep
    double from, to, step; // for a search
} Variation;

typedef LIST(Variation) Variations;

// From PATH=A,B,C or PATH=FROM:TO:STEP.
bool variation_read_values(Variation *variation, const char *text, Fault *fault);
// From PATH=FROM:TO, which gets a round step of its own, or PATH=FROM:TO:STEP.
bool variation_read_range(Variation *variation, const char *text, Fault *fault);
// How many whole steps fit in the range.
double variation_steps(const Variation *variation);
// The value that many steps along, without the rounding errors of getting there.
void variation_spell(const Variation *variation, double steps, Text *out);
void variations_free(Variations *variations);
