// Who has something to decide this tick. What they decide is the scripts' business.
#pragma once

#include "sim/world/world.h"

// Of several reasons in one tick, a brain is told the first.
typedef enum {
    WAKE_SPAWN,
    WAKE_HIT,
    WAKE_DANGER,
    WAKE_INFECTION,
    WAKE_CURE,
    WAKE_ARRIVAL,
    WAKE_ACTION_END,
    WAKE_STUN_END,
    WAKE_INTERVAL,
} Wake;

extern const char *const WAKE_NAMES[];

typedef struct {
    int slot;
    Wake reason;
} Thinker;

typedef LIST(Thinker) Thinkers;

static inline void mind_wake(World *world, int slot, Wake reason) {
    mind_at(world, slot)->wakes |= 1U << reason;
}

// For a wake that a new order has overtaken.
static inline void mind_forget(World *world, int slot, Wake reason) {
    mind_at(world, slot)->wakes &= ~(1U << reason);
}

// The next thought of an agent whose robot has no brain.
#define MIND_AT_REST INT64_MAX

// For an agent that may now have another brain, or be free sooner.
static inline void mind_resume(World *world, int slot) {
    Mind *mind = mind_at(world, slot);
    mind->busy_until = 0;
    if (mind->next_think == MIND_AT_REST) mind->next_think = 0;
}

// Takes this tick's wakes, and lists the agents in an order that favours nobody.
void minds_gather(World *world, Thinkers *thinkers);
// Sets when an agent that has just thought thinks again, if nothing wakes it sooner.
void mind_rest(World *world, Thinker thinker, Tick interval);
