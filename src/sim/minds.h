// Who has something to decide this tick. What they decide is the scripts' business.
#pragma once

#include "sim/world/wake.h"

// Ends with NULL.
extern const char *const WAKE_NAMES[];

typedef struct {
    int slot;
    Wake reason;
    unsigned wakes; // all its reasons, a bit for each
} Thinker;

typedef LIST(Thinker) Thinkers;

// Takes this tick's wakes, and lists the agents in an order that favours nobody.
void minds_gather(World *world, Thinkers *thinkers);
// Sets when an agent that has just thought thinks again, if nothing wakes it sooner.
void mind_rest(World *world, Thinker thinker, Tick interval);
// Has it think no later than that interval from now.
void mind_hasten(World *world, int slot, Tick interval);
// Has it think on that tick too, unless it has an alarm that is to ring sooner.
void mind_set_alarm(World *world, int slot, Tick tick);
// It stops walking, and thinks no more until minds_mend.
void mind_break_down(World *world, int slot);
void minds_mend(World *world);
