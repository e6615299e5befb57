// How a run ended, as plain data.
#pragma once

#include "base/list.h"
#include "base/text.h"
#include "sim/world/ticks.h"

typedef struct {
    Name name;
    double value;
} Figure;

typedef LIST(Figure) Figures;

// A team's metric that is 1 if an ally of its has won. The lab counts that as a win of its own.
#define ALLIED_WIN "allied_win"

// All zeros is empty.
typedef struct {
    Name scenario;
    Name winner;    // empty for a draw
    bool timed_out; // a draw because its time ran out
    int64_t seed;
    Tick ticks;
    uint64_t hash;
    Figures alive, metrics; // each by name
} Outcome;

static inline void outcome_free(Outcome *outcome) {
    LIST_FREE(outcome->alive);
    LIST_FREE(outcome->metrics);
}
