// Puts an agent in the middle of something, to set up a moment of a fight without playing up to it.
#pragma once

#include "sim/world/world.h"

// As if it had started the action so long ago that `left` ticks remain, with everyone standing as now. It
// keeps its facing. `spot` is where a hit that lies at its target does so, or NULL.
void resume_action(World *world, int slot, int action, AgentRef target, const Vec2 *spot, Tick left);
// For one that has just been started.
void resume_hazard(World *world, Hazard *hazard, Tick elapsed);
void resume_stun(World *world, int slot, Tick left);
void resume_cooldown(World *world, int slot, int action, Tick left);
// Gives it that point, unless it is taken.
void resume_anchor(World *world, int slot, AgentRef target, int layer, int index);
// After its parts have been overwritten: mends what does not fit today's robot and map.
void resume_body(World *world, int slot);
// After that, for one who has come without the rest of its world.
void resume_elsewhere(World *world, int slot);
