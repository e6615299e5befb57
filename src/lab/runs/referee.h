// Divides one fight into rounds (see results/rounds.h), and notes who began each and how it ended.
#pragma once

#include "base/lookup.h"
#include "lab/results/rounds.h"
#include "match/match.h"

// All zeros is before the first round.
typedef struct {
    enum { REFEREE_WAITING, REFEREE_WATCHING, REFEREE_DECIDING } state;
    bool is_melee;
    int leaders[2];               // a team of each side
    Words lineups[2], joiners[2]; // the names of robots
    int winning_side;             // or -1
    Tick ended_at;
    Words rounds;   // the earlier ones, as they are written,
    IntList counts; // and how many there were of each
} Referee;

// At the end of each tick, with its events still queued.
void referee_watch(Referee *referee, const World *world);
// Writes the cell, once the run is over.
void referee_conclude(Referee *referee, const World *world, const Outcome *outcome, Text *rounds);
void referee_free(Referee *referee);
