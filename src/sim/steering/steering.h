// Where each agent tries to go: to a point, to another agent or its anchor, or as its action's move says.
#pragma once

#include "sim/actions.h"
#include "sim/world/cruise.h"

// Walks to `order->goal`, replacing an interruptible action and giving up any anchor.
OrderResult steering_move_to(World *world, int slot, const Steering *order);
// Walks along `order->goal`, a direction no longer than 1, until told otherwise.
OrderResult steering_walk(World *world, int slot, const Steering *order);
// Closes in on `order->subject`, at a walk or, given an action, by its move. Ask action_can_start first.
void steering_approach(World *world, int slot, const Steering *order, int action);
// After a teleport, or a change of size or map.
void steering_replan(World *world, int slot);

// Finds a new way for those whose routes hazards have overtaken.
void steering_review_detours(World *world);

// How its latest walk or approach stands. WALK_NONE is for one that was broken off, or has no goal.
typedef enum { WALK_NONE, WALK_WALKING, WALK_WAITING, WALK_ARRIVED, WALK_NO_WAY } WalkProgress;

WalkProgress steering_progress(const World *world, int slot);

// Whether it is approaching something that walls or the void keep it from.
static inline bool steering_is_blocked(const World *world, int slot) {
    return steering_at(world, slot)->mode != STEER_NONE && steering_at(world, slot)->blocked;
}

// The step that the agent wants to take this tick. Turns it too.
Vec2 steering_step(World *world, int slot);
// Ends the walks that have got there, and wakes their agents.
void steering_check_arrivals(World *world);

// Where it is heading, unless its mode is none or along.
Vec2 steering_goal(const World *world, int slot);
