// What each robot and each attack does in one fight: its damage and its kills.
#pragma once

#include "lab/analysis/stats.h"
#include "lab/results/results.h"

typedef enum {
    TOLL_ON_PLAYER, // whoever deals it
    TOLL_ON_TEAM,   // dealt by others than its own side
    TOLL_ON_OTHERS, // the same, for all teams together
    TOLL_ON_ALLIES,
} TollScope;

// A name is empty where there is none.
typedef struct {
    TollScope scope;
    Name victim; // the player's robot, or the team
    Name robot, action;
    bool is_total; // of all the robot's actions
    Pool damage, kills;
} Toll;

// By scope and victim. Then come the robots' totals and then the attacks, each with the most damage first.
typedef LIST(Toll) Tolls;

// The rows of one seed must come one after another. A run in which an attack did nothing counts as 0.
void tolls_find(Tolls *tolls, const Results *results, const Row *const *by_seed);
