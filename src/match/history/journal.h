// The latest events as plain data, which outlives the agents in them, for the view.
#pragma once

#include "sim/world/world.h"

enum { JOURNAL_SIZE = 256 };

typedef struct {
    uint32_t id; // 0 for nobody
    int robot, team;
    Vec2 at;
    double radius;
} Party;

typedef struct {
    EventKind kind;
    Tick tick;
    Party agent, other; // the other is the target, or failing that the source
    int action;
    EndReason reason;
    double amount;
} JournalEntry;

// All zeros is empty.
typedef struct {
    JournalEntry ring[JOURNAL_SIZE];
    int64_t written;
} Journal;

// Takes down the events that the world has queued.
void journal_record(Journal *journal, const World *world);
// 0 is the latest. NULL beyond the oldest that is kept.
const JournalEntry *journal_recent(const Journal *journal, int age);
