// What a figure is to be shown doing, as told from the numbers of its action.
#pragma once

#include "sim/world/world.h"

typedef enum {
    ANIMATION_NONE,
    ANIMATION_SWING,
    ANIMATION_THRUST,
    ANIMATION_SHOOT,
    ANIMATION_CAST, // it raises its arms, for anything else that takes a start-up
    ANIMATION_GUARD,
    ANIMATION_DODGE
} AnimationKind;

// Ends with NULL.
extern const char *const ANIMATION_NAMES[];

typedef struct {
    AnimationKind kind;
    double reach, arc; // of a blow
    uint32_t victim;   // whom that is aimed at, or 0
} Animation;

// For an agent that is in an action.
Animation animation_of(const World *world, int slot);
