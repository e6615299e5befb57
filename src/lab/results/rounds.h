// A run's rounds as the text of one cell. A round lasts from when enemies first face each other until no two
// are left, so each wave of an encounter is one, unless it arrives while the last is still fighting.
#pragma once

#include "base/text.h"

// A melee has more than two sides.
typedef enum { ROUND_WIN, ROUND_DRAW, ROUND_TIMEOUT, ROUND_MELEE, ROUND_RESULTS } RoundResult;

// No robot's name has any of these.
#define NEXT_ROUND "."
#define NEXT_LINEUP "="
#define NEXT_ROBOT ":"
// The cell of a run that had none.
#define NO_ROUNDS "none"

// The winners come first. Each lineup is robots in the order of their names. All zeros is empty.
typedef struct {
    RoundResult result;
    Text lineups[2]; // as it began
    Text joiners[2]; // the other robots that came in on each side
} Round;

// Without its count, which goes before it with a space.
void round_write(const Round *round, Text *out);
// Reads the next kind of round and how many there were of it, and moves `*cell` on. Returns 0 at the end, and
// where the cell is not as spar writes it.
int round_read(const char **cell, Round *round);
bool rounds_are_sound(const char *cell);
void round_free(Round *round);
