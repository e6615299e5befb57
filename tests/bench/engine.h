// Equal discs in a square walled arena, as spar and each of its peers keep them.
#pragma once

#include "base/vec.h"

#define DISC_RADIUS 0.4
#define DISC_SPEED 3.0
#define DISC_MASS 80.0
// The body of robots.pedestrian.
#define PEDESTRIAN_RADIUS 0.2
#define PEDESTRIAN_SPEED 1.34
#define PEDESTRIAN_TIME_GAP 0.8
#define STEP_SECONDS (1.0 / 60)

typedef struct {
    const char *name;
    double radius;
    void *(*create)(int side, const Vec2 *places, int count);
    // Called for every disc before every step, and not timed.
    void (*drive)(void *arena, int disc, Vec2 goal);
    void (*step)(void *arena);
    Vec2 (*position)(void *arena, int disc);
    void (*destroy)(void *arena);
} Engine;

extern const Engine SPAR_ENGINE, CHIPMUNK_ENGINE, BOX2D_ENGINE, PEDESTRIAN_ENGINE, DETOUR_ENGINE;

// A peer has no steering, so it is given this velocity.
static inline Vec2 velocity_towards(Vec2 goal, Vec2 from) {
    return vec_scale(vec_unit(vec_sub(goal, from), vec(0, 0)), DISC_SPEED);
}

// Clockwise from the origin; the fifth is the first again.
static inline Vec2 arena_corner(int side, int corner) {
    return vec(corner % 4 == 1 || corner % 4 == 2 ? side : 0, corner % 4 >= 2 ? side : 0);
}
