// Adds up the damage and the kills of one fight, by robot, action and victim.
#pragma once

#include "base/lookup.h"
#include "match/match.h"

typedef struct {
    Harm harm;
    int action;
    double damage, kills;
} HarmTotal;

// All zeros is empty.
typedef struct {
    LIST(HarmTotal) totals;
    Lookup places;
} Harms;

// Any event will do.
void harms_note(Harms *harms, const Event *event);
// As results/harm.h reads it.
void harms_write(const Harms *harms, const Match *match, Text *cell);
void harms_free(Harms *harms);
