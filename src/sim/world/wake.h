// Gives an agent a reason to think. Any phase may; minds.h then finds who has one.
#pragma once

#include "sim/world/world.h"

// Of several reasons in one tick, a brain is told the first.
typedef enum {
    WAKE_SPAWN,
    WAKE_HIT,
    WAKE_DANGER,
    WAKE_NOISE,
    WAKE_INFECTION,
    WAKE_CURE,
    WAKE_ARRIVAL,
    WAKE_NO_WAY,
    WAKE_ACTION_END,
    WAKE_STUN_END,
    WAKE_INTERVAL,
} Wake;

static inline void mind_wake(World *world, int slot, Wake reason) {
    mind_at(world, slot)->wakes |= (uint16_t)(1U << reason);
}

// For a wake that a new order has overtaken.
static inline void mind_forget(World *world, int slot, Wake reason) {
    mind_at(world, slot)->wakes &= (uint16_t) ~(1U << reason);
}

// The next thought of an agent whose robot has no brain.
#define MIND_AT_REST INT64_MAX

// For an agent that may now have another brain, or be free sooner.
static inline void mind_resume(World *world, int slot) {
    Mind *mind = mind_at(world, slot);
    mind->busy_until = 0;
    if (mind->next_think == MIND_AT_REST) mind->next_think = 0;
}
