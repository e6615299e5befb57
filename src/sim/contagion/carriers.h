// An agent's level of a pathogen, and its traits.
#pragma once

#include "sim/world/world.h"

// Levels compare with this tolerance, so that five doses of 0.1 reach a threshold of 0.5.
#define LEVEL_TOLERANCE 1e-6

// An infection lasts down to half the level that starts it.
static inline bool carrier_is_over_threshold(const Carrier *carrier, const PathogenSpec *spec) {
    return carrier->level > 0 &&
           carrier->level >= (carrier->infected ? spec->threshold / 2 : spec->threshold) - LEVEL_TOLERANCE;
}

// Makes one if need be, which may move the others.
Carrier *carrier_of(World *world, int pathogen, int slot);
void carrier_set_payload(World *world, int pathogen, int slot, Payload payload);
// For a slot that a new agent is taking.
void carriers_clear(World *world, int slot);
// Its own where it has any, and otherwise its robot's.
Traits carrier_traits(const World *world, int pathogen, int slot);
// Adds to the level, which stays within 0 and 1.
void carrier_expose(World *world, int pathogen, int slot, double amount);
// Starts or ends an infection as the level says, and wakes the brain if it does either.
void carrier_review(World *world, int pathogen, int slot, AgentRef source);
