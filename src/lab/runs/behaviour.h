// The behaviour check: watches a fight, without touching it, for what a designer would call a bug in the AI.
// Its observer also keeps the fight's harms and rounds.
#pragma once

#include "lab/results/observation.h"
#include "match/match.h"

typedef struct Observer Observer;

// Makes the match that these options create show itself to a new observer.
Observer *observer_attach(MatchOptions *options);
void observer_conclude(Observer *observer, const Match *match, Observations *observations);
// Those of the run's row.
void observer_write_cells(Observer *observer, Match *match, Text *rounds, Text *harm);
void observer_destroy(Observer *observer);
