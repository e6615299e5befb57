// A run's damage and kills as the text of one cell. A column for each robot, action and victim could run into
// thousands, and would differ from shard to shard.
#pragma once

#include "base/text.h"

typedef enum {
    HARM_TO_TEAM, // that is not on the attacker's side
    HARM_TO_ALLIES,
    HARM_TO_PLAYER, // what the other two have counted already, for a robot that a player plays
    HARM_KINDS,
} HarmKind;

// Any of the names may be empty, and several entries may have the same ones.
typedef struct {
    HarmKind kind;
    Name robot, action;
    Name victim; // the team, or the player's robot
    double damage, kills;
} HarmEntry;

void harm_write(const HarmEntry *entry, Text *cell);
// Moves `*cell` on. Returns false at the end, and where the cell is not as spar writes it.
bool harm_read(const char **cell, HarmEntry *entry);
bool harm_is_sound(const char *cell);
