// A hazard's life. What it does is in combat/, with the other attacks.
#pragma once

#include "sim/world/world.h"

// Starts it now, by these rules. The caller gives its place, and any source and target.
Hazard *hazard_start(World *world, Hazard hazard, const ActionRules *rules, Tick held);
// As if it had started so many ticks sooner.
void hazard_age(Hazard *hazard, Tick ticks);
// NULL once it is over.
Hazard *hazard_find(const World *world, uint32_t id);
// That of the agent's running action; NULL if it has none.
Hazard *hazard_tied_to(const World *world, int slot);
// It strikes no more, and leaves no mark.
void hazard_cut_short(World *world, Hazard *hazard);
// Raises the event of its start or its end.
Event *hazard_tell(World *world, const Hazard *hazard, EventKind kind);
void hazards_expire(World *world);

static inline bool hazard_is_live(const World *world, const Hazard *hazard) {
    return world->clock < hazard->recovery_at;
}
