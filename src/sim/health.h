// An agent's health. Whoever lowers it then kills the agent, if that has finished it.
#pragma once

#include "sim/world/status.h"

// Never above the body's health, and never downwards. A gain is an event.
void agent_heal(World *world, int slot, double amount);
void agent_damage(World *world, int slot, double amount);

// An immortal body lives on with no health.
static inline bool agent_is_finished(const World *world, int slot) {
    return agent_at(world, slot)->health == 0 && !robot_at(world, slot)->immortal;
}
