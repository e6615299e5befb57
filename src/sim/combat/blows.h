// What a blow does. All of a tick's are gathered before any is applied, so equal blows trade.
#pragma once

#include "sim/world/world.h"

// False while the agent is invulnerable, or above the attack.
bool blow_can_land(const World *world, int victim, const HitSpec *hit);
// Judges a blow from the point `from` by the victim's guard and resilience as they are now.
void blow_gather(World *world, int attacker, int victim, int action, const HitSpec *hit, Vec2 from);
void blow_dodged(World *world, int attacker, AgentRef victim, int action);
// Damage, then deaths and staggers.
void blows_apply(World *world);
