// The odds of a live fight's scenario, which follow its edits. An errand fights the present edition, and the
// one before the edit, on the same seeds.
#pragma once

#include "base/data.h"
#include "workbench/edition.h"
#include "workbench/live.h"

// All zeros has never been asked for, and costs nothing.
typedef struct {
    Edition now, before; // `before` may be none
    uint64_t slider;     // the one whose moves lead from there to here, or 0
    bool holds_before;   // so that further edits add up
    Watcher watcher;     // of the files that the errand has read, and the live fight has not

    Name player_path; // the setting that says who plays the hero,
    Name player;      // its value in the live fight,
    Name stand_in;    // the model player that is wanted in a person's place, or empty for the usual one,
    Name lent;        // and the one that a fight has been opened with

    Errand errand;
    double sent_at;
    bool is_due;      // the errand is not of `now`
    bool is_answered; // the report is
    Data report;

    bool is_following;
    int epoch, notices; // the fight's, when it was last looked at
    int news;           // goes up whenever the description changes
} Odds;

// Call it for each picture while the odds are on show. It never waits for a fight.
void odds_follow(Odds *odds, Live *live);
// And this for each picture while they are not.
void odds_rest(Odds *odds);
// As lua/spar/meta/workbench.lua has it in spar.ui.Odds.
void odds_describe(const Odds *odds, Data *data);
void odds_free(Odds *odds);

void odds_choose_stand_in(Odds *odds, const char *player);
// Makes the present edition the one to compare with, until it is let go.
void odds_hold(Odds *odds, bool holds);
// Restarts the live fight as that seed of the odds went. If its time is up at tick `end`, it will pause
// there.
void odds_open_fight(Odds *odds, Live *live, int64_t seed, Tick end, const char *how_it_ends);
// Restarts it with the hero in a person's hands again.
void odds_take_back_hero(Odds *odds, Live *live);
