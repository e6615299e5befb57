// An agent's life: spawning, placing, health, death, and the freeing of its slot.
#pragma once

#include "sim/world/status.h"

// Whether the map has room anywhere for a disc; `at` is moved to the nearest such place.
bool agents_find_room(const World *world, Vec2 *at, double radius);
// Returns the new agent's slot.
int agent_spawn(World *world, int robot, int team, Vec2 at);
// Puts it on the nearest floor to `at`.
void agent_place(World *world, int slot, Vec2 at);
// The same, but it keeps its route.
void agent_shift(World *world, int slot, Vec2 at);
// Takes on the robot's body. Health, cooldowns and the running action stay.
void agent_become(World *world, int slot, int robot);

// Applies at once to its body, and to its actions from the next one. Health that no longer fits is lost.
void agent_set_overlays(World *world, int slot, const OverlayTotal *overlays);

// Choosing another target gives up the anchor on the last.
void agent_set_target(World *world, int slot, AgentRef target);

void agent_kill(World *world, int slot, AgentRef killer, int action);
// Leaves without a death.
void agent_remove(World *world, int slot);

// Frees the slots of the dead, calling `farewell` for each first. Call it with no event queued. One that a
// running action is aimed at stays, because that action's hooks will still be given it, and so does one whose
// shot or hazard is still about.
void agents_reap(World *world, void (*farewell)(void *context, int slot), void *context);
