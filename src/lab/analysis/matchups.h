// Robots against robots, over the rounds of many runs.
#pragma once

#include "lab/analysis/stats.h"
#include "lab/results/results.h"

// The rounds that two lineups began, on whichever side each stood.
typedef struct {
    int lineups[2];
    Pool wins[2], timeouts;
    int levels[AXIS_LIMIT]; // of its first run
    unsigned pooled;        // a bit for each axis on which its runs differ
} Matchup;

// All zeros is empty.
typedef struct {
    StringList lineups; // such as "archer + knight", or "summoner, joined by imp"
    LIST(Matchup) all;
    int melees;       // rounds of more than two sides
    bool lacks_waves; // an old file does not say who began its runs, and they ended with different robots
} Matchups;

// The rows of one seed must come one after another.
void matchups_find(Matchups *matchups, const Results *results, const Row *const *by_seed);
void matchups_free(Matchups *matchups);
