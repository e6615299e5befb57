// Separation: the way that those round an agent push it.
#pragma once

#include "sim/world/world.h"

// Lengths are in metres between bodies. One who touches it pushes with 1, and that falls evenly to nothing.
typedef struct {
    double team_room, other_room; // at which a member of its team, and anyone else, no longer pushes
    uint32_t partner;             // the id of one who draws it as well as pushes it,
    double gap, grip;             // towards this gap, and this hard for each metre off it
} Spacing;

// It heeds nobody beyond `team_room`.
Vec2 spacing_push(World *world, int slot, const Spacing *spacing);
