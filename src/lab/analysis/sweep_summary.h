// The statistics of a sweep, from which each form of its report is written.
#pragma once

#include "lab/analysis/matchups.h"
#include "lab/analysis/measures.h"
#include "lab/analysis/tolls.h"

// Some of the runs. All zeros is empty.
typedef struct {
    int runs, failed;
    int ranks[AXIS_LIMIT]; // of the first one's values
    LIST(Pool) pools;      // by measure, and then each team's losses
    Pool timeouts;
} Group;

typedef LIST(Group) Groups;

// Which of the runs had an observation's trouble.
typedef struct {
    int runs;
    const char *command; // of the first
} Spread;

// The runs that failed at one place.
typedef struct {
    int runs;
    const Row *first;
} Failure;

typedef struct {
    const Results *results;
    Measures measures; // a team's wins for each of `teams`, then draws, seconds and the metrics
    int teams;
    // For each axis: its levels with numbers rising and words as they were given, and each level's rank
    // there.
    IntList orders[AXIS_LIMIT], ranks[AXIS_LIMIT];
    bool numeric[AXIS_LIMIT];
    LIST(const Row *) by_seed;
    Group total;
    Groups combinations; // in the order of their ranks

    Matchups matchups;
    Tolls tolls;
    Observations observations;
    LIST(Spread) spreads;
    LIST(Failure) failures;
    StringList problems, notes, shards; // for whoever has read the files to fill in; a shard is like "2/4"
} Summary;

// The results must outlive it.
void summary_make(Summary *summary, const Results *results);
void summary_free(Summary *summary);

Estimate group_estimate(const Summary *summary, const Group *group, int measure);
Estimate group_losses(const Summary *summary, const Group *group, int team);
// Whether a measure differs between any two runs.
bool summary_varies(const Summary *summary, int measure);

static inline int summary_draws(const Summary *summary) {
    return summary->teams;
}

static inline int summary_seconds(const Summary *summary) {
    return summary->teams + 1;
}

static inline const char *summary_team(const Summary *summary, int team) {
    return word_at(&summary->results->teams, summary->measures.items[team].index);
}

static inline const char *summary_value(const Summary *summary, int axis, int rank) {
    return summary->results->axes.items[axis].levels.items[summary->orders[axis].items[rank]];
}
