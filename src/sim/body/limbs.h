// Fists and feet. A limb's pose is worked out when somebody asks, so one that is not striking costs nothing.
#pragma once

#include "sim/body/ik.h"
#include "sim/world/world.h"

// Where and how a blow lands, in the world's axes, from the victim's feet.
typedef struct {
    Vec3 point, direction;
    double force;
} Impact;

// NULL unless the running action has a limb.
const LimbSpec *limb_of(const World *world, int slot);
// In the world's axes, from the agent's feet. The tick may be fractional.
Bones limb_pose(const World *world, int slot, double tick);
// Aims the limb at this blow's own point on a victim whom the attack covers.
void limb_aim(World *world, int slot, int victim);
// `slot` is -1 for a blow that no limb deals: then only a given force counts.
Impact limb_impact(World *world, int slot, int victim, const HitSpec *hit, Vec2 from);
// Turns the victim's head as the impact would.
void limb_jolt(World *world, int victim, Impact impact);
