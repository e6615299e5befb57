// The quickest way past the hazards that an agent knows of: round them, or through once they are over.
#pragma once

#include "sim/steering/known_hazards.h"

typedef struct {
    Vec2 at;     // where it first has to
    double wait; // in all, as the metres that it could walk meanwhile; 0 if it never has to
} Wait;

// For a walk from `from` through `count` points.
Wait detour_wait_on(const Wayfarer *who, Vec2 from, const Vec2 *points, int count);
// Takes a whole path that goes by the walls alone, and makes it the quickest. Returns false if no hazard lies
// on it.
bool detour_improve(const Wayfarer *who, PathFinder *finder, Path *path);
