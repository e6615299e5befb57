// Places to stand round a target, on rings fixed to the world's axes. Each has at most one holder.
#pragma once

#include "sim/world/world.h"

// Fills in the directions of a robot's points.
void anchors_lay_out(RobotSpec *robot);

typedef enum { CLAIM_OK, CLAIM_ALL_TAKEN, CLAIM_NO_ROOM } ClaimResult;

// Where a disc of `radius` stands on one of the target's points.
Vec2 anchor_position(const World *world, int target, int layer, int index, double radius);
// Whether it has floor there, in the target's sight.
bool anchor_is_usable(const World *world, int target, Vec2 position, double radius);
// Where the agent's own point is now; it must hold one.
Vec2 anchor_held_position(const World *world, int slot);

static inline bool anchor_is_held(const World *world, int slot) {
    return agent_lives(world, anchoring_at(world, slot)->target);
}

// Gives up any point it holds, and takes the target's nearest free one on `layers`, a bit per layer.
ClaimResult anchor_claim(World *world, int slot, int target, unsigned layers);
void anchor_release(World *world, int slot);
// If a hazard that it minds has come over its point, or between that and the target.
void anchor_drop_if_unsafe(World *world, int slot);
// Frees the points that a moving target has carried into a wall, or that no longer exist.
void anchors_drop_unusable(World *world);
