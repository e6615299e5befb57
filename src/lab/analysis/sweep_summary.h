// The statistics of a sweep, from which each form of its report is written.
#pragma once

#include "lab/analysis/findings.h"
#include "lab/analysis/measures.h"

// Some of the runs. All zeros is empty.
typedef struct {
    int runs, failed;
    const Row *first;
    int ranks[AXIS_LIMIT]; // of the first one's values
    LIST(Moments) moments; // by measure
} Group;

typedef LIST(Group) Groups;

// How one lineup has done against another, on whichever side.
typedef struct {
    int fights, wins, draws;
} Matchup;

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
    Group total;
    Groups combinations; // in the order of their ranks

    StringList lineups;     // the robots of a team, where two teams fought
    LIST(Matchup) matchups; // a row for each lineup, against each in turn
    Observations observations;
    LIST(Spread) spreads;
    LIST(Failure) failures;
    StringList problems, notes; // for whoever has read the files to fill in
} Digest;

// The results must outlive it.
void digest_make(Digest *digest, const Results *results);
void digest_free(Digest *digest);

// A group for each pair of ranks, row by row. `down` may be -1, for a single row.
void digest_cross(const Digest *digest, int across, int down, Groups *groups);
void groups_free(Groups *groups);

Estimate group_estimate(const Digest *digest, const Group *group, int measure);
Estimate group_losses(const Digest *digest, const Group *group, int team);
// Whether a measure differs between any two runs.
bool digest_varies(const Digest *digest, int measure);
// Adds the measures from `first` up to `end` that do, as far as `most` in all.
void digest_pick_varying(const Digest *digest, int first, int end, int most, IntList *measures);
// The share of a robot's started actions that this observation of one makes up.
double digest_action_share(const Digest *digest, int observation);
// Lineups and matchups; part of digest_make.
void digest_find_matchups(Digest *digest);
// Whether any lineup has beaten another.
bool digest_has_matchups(const Digest *digest);

static inline int digest_draws(const Digest *digest) {
    return digest->teams;
}

static inline int digest_seconds(const Digest *digest) {
    return digest->teams + 1;
}

static inline const char *digest_team(const Digest *digest, int team) {
    return word_at(&digest->results->teams, digest->measures.items[team].index);
}

static inline const char *digest_value(const Digest *digest, int axis, int rank) {
    return digest->results->axes.items[axis].levels.items[digest->orders[axis].items[rank]];
}

static inline const Matchup *digest_matchup(const Digest *digest, int lineup, int against) {
    return &digest->matchups.items[lineup * digest->lineups.count + against];
}
