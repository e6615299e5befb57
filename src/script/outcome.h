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

// All zeros is empty.
typedef struct {
    Name scenario;
    Name winner; // empty for a draw
    int64_t seed;
    Tick ticks;
    uint64_t hash;
    Figures alive, metrics; // each by name
} Outcome;

void outcome_free(Outcome *outcome);
// The members of a JSON object, on one line, without its braces.
void outcome_json_members(const Outcome *outcome, Text *out);
// A summary for people.
void outcome_describe(const Outcome *outcome, Text *out);
