#include "sim/health.h"

// Damage of 0.1 ten times must finish a health of 1.
static const double HEALTH_ROUNDING = 1e-9;

void agent_heal(World *world, int slot, double amount) {
    Agent *agent = agent_at(world, slot);
    double before = agent->health;
    agent->health = greater(before, lesser(before + amount, agent_full_health(world, slot)));
    if (agent->health != before) world_emit(world, EVENT_HEAL, slot)->amount = agent->health - before;
}

void agent_damage(World *world, int slot, double amount) {
    Agent *agent = agent_at(world, slot);
    agent->times_hurt += amount > 0;
    if (amount > 0) agent->health = agent->health - amount < HEALTH_ROUNDING ? 0 : agent->health - amount;
}
