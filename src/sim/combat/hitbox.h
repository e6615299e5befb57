// Whom an attack covers from where its owner stands now.
#pragma once

#include "sim/world/world.h"

// Whether a hitbox that starts at the origin and points along `heading` overlaps a disc at `offset`.
bool hitbox_overlaps(const HitSpec *hit, Vec2 heading, Vec2 offset, double radius);
// Whether an attack by `slot` on `target` counts for this victim at all.
bool hitbox_is_meant_for(const World *world, int slot, const HitSpec *hit, AgentRef target, int victim);
// The slots that the agent's running attack could hit, in id order. Valid until the next query.
const IntList *hitbox_victims(World *world, int slot);
