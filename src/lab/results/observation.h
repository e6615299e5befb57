// One count that the behaviour check has made.
#pragma once

#include "base/text.h"
#include "sim/world/ticks.h"

typedef enum {
    OBSERVED_AGENTS,     // how many of a robot were spawned for a team
    OBSERVED_ACTION,     // how often a robot started an action; 0 if it is in its lists and was never chosen
    OBSERVED_CHOSEN,     // how often its brain chose an action that it never started
    OBSERVED_BYSTANDERS, // 1 for a team that had no enemy, in a fight that had enemies; it has no robot
    OBSERVED_UNFINISHED, // likewise for one that had no enemy left as time ran out, with the script running
    OBSERVED_STUCK,      // from here on: how many of a robot's agents had that trouble
    OBSERVED_FLIPPING,
    OBSERVED_STARVED,
    OBSERVED_STALEMATE,
    OBSERVED_KINDS,
} ObservedKind;

extern const char *const OBSERVED_NAMES[OBSERVED_KINDS];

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
