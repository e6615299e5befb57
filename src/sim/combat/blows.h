// What a blow does. All of a tick's are gathered before any is applied, so equal blows trade.
#pragma once

#include "sim/world/attack.h"

// False while the agent is invulnerable, or above the attack.
bool blow_can_land(const World *world, int victim, const HitSpec *hit);
// Judges a blow by the victim's guard and resilience as they are now.
void blow_gather(World *world, const Attack *attack, int victim);
// Does nothing for one that has died, or that the attack no longer endangers.
void blow_dodged(World *world, const Attack *attack, AgentRef victim);
// Ends its action and stuns it, whatever its stun limit.
void blow_stagger(World *world, int slot, AgentRef source, int action, Tick stun);
// Makes it the source's doing that the victim has lost so much. The source may be nobody, and its team none.
// Returns whether the victim is of its own side.
bool blow_credit(World *world, int victim, AgentRef source, int team, double damage);
// Damage, then deaths and staggers.
void blows_apply(World *world);
