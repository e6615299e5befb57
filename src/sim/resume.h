// Puts an agent in the middle of something, to set up a moment of a fight without playing up to it.
#pragma once

#include "sim/world/world.h"

// As if it had started the action so long ago that `left` ticks remain, with everyone standing as now. It
// keeps its facing.
void resume_action(World *world, int slot, int action, AgentRef target, Tick left);
void resume_stun(World *world, int slot, Tick left);
void resume_cooldown(World *world, int slot, int action, Tick left);
