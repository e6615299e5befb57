// The behaviour check: watches a fight, without touching it, for what a designer would call a bug in the AI.
#pragma once

#include "match/match.h"

typedef enum {
    OBSERVED_AGENTS, // how many of a robot were spawned for a team
    OBSERVED_ACTION, // how often a robot started an action; 0 if it is in its lists and was never chosen
    OBSERVED_STUCK,  // from here on: how many of a robot's agents had that trouble
    OBSERVED_FLIPPING,
    OBSERVED_STARVED,
    OBSERVED_KINDS,
} ObservedKind;

extern const char *const OBSERVED_NAMES[OBSERVED_KINDS];
// For each trouble, what such an agent did.
extern const char *const TROUBLE_PHRASES[OBSERVED_KINDS];

typedef struct {
    ObservedKind kind;
    Name robot, subject; // the team or the action, if it has one
    int64_t count;
    uint32_t agent; // the first with the trouble,
    Tick tick;      // and when that began
} Observation;

// Kept in the order of observation_compare: by robot, kind and subject.
typedef LIST(Observation) Observations;

int observation_compare(const void *first, const void *second);

typedef struct Observer Observer;

// Makes the match that these options create show itself to a new observer.
Observer *observer_attach(MatchOptions *options);
void observer_conclude(Observer *observer, const Match *match, Observations *observations);
void observer_destroy(Observer *observer);
