// Finds the hazards near a place. Each is listed in every cell that it may touch, in a table that wraps
// round.
#pragma once

#include "sim/world/world.h"

enum { HAZARD_CELL = 4 }; // metres

// No part of its hitbox is further than this from where it lies.
static inline double hazard_extent(const Hazard *hazard) {
    return vec_length(vec(hazard->hit.reach, hazard->hit.width / 2)) + hazard->hit.shot.radius;
}

// For the last of the world's hazards, which has just been added.
void hazard_grid_add(World *world);
// Once hazards have changed their places in the world's list.
void hazard_grid_rebuild(World *world);

typedef struct {
    const World *world;
    int left, top, columns, cells; // `cells` is 0 where it is quicker to go through all the hazards
    int cell, link;
} HazardCursor;

HazardCursor hazards_near(const World *world, Box box);
// NULL after the last. Some may lie outside the box or be over, and one may come several times.
Hazard *hazards_next(HazardCursor *cursor);
