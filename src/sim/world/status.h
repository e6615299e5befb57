// What follows from an agent's state, for any phase to ask.
#pragma once

#include "sim/world/world.h"

static inline Phase agent_phase(const World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    if (world->clock < acting->stunned_until) return PHASE_STUNNED;
    if (acting->action == NO_ACTION) return PHASE_IDLE;
    if (world->clock < acting->climax_at) return PHASE_STARTUP;
    return world->clock < acting->recovery_at ? PHASE_CLIMAX : PHASE_RECOVERY;
}

// NULL unless it runs an action.
static inline const PhaseRules *phase_rules(const World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    return acting->action == NO_ACTION
               ? NULL
               : &rules_of(world, acting)->phases[agent_phase(world, slot) - PHASE_STARTUP];
}

// Whether it runs an action during which its legs are free.
static inline bool action_lets_walk(const World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    return acting->action != NO_ACTION && rules_of(world, acting)->walks;
}

static inline bool agent_is_attacking(const World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    return acting->action != NO_ACTION && rules_of(world, acting)->hits;
}

// Until its action or stun is over.
static inline Tick agent_ticks_left(const World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    Tick free_at = acting->action != NO_ACTION ? acting->free_at : acting->stunned_until;
    return free_at > world->clock ? free_at - world->clock : 0;
}

// Both are false unless its brain avoids hazards.
static inline bool agent_is_near_hazard(const World *world, int slot) {
    return world->hazards.count > 0 && acting_at(world, slot)->near_hazard_for == world->clock;
}

static inline bool agent_is_escaping(const World *world, int slot) {
    return agent_is_near_hazard(world, slot) && acting_at(world, slot)->escaping;
}

// Behind others who wait for a hazard to end.
static inline bool agent_is_queueing(const World *world, int slot) {
    return world->hazards.count > 0 && world->tick < detour_at(world, slot)->queues_until &&
           steering_at(world, slot)->mode >= STEER_TO_POINT;
}

static inline double agent_speed(const World *world, int slot, double asked) {
    return (asked < 0 ? robot_at(world, slot)->speed : asked) * modifiers_at(world, slot)->speed;
}

static inline double agent_full_health(const World *world, int slot) {
    return robot_at(world, slot)->health * modifiers_at(world, slot)->health;
}

static inline bool disc_is_airborne(const Disc *disc) {
    return disc->height > 0 || disc->climb > 0;
}

// The map that stops this disc.
static inline const Map *flight_map(const World *world, const Disc *disc) {
    return world->map && world->map->aloft && disc_is_airborne(disc) ? world->map->aloft : world->map;
}

// A stream for what the core draws for this agent on one tick. It leaves `Agent.random` alone, because an
// order may come from a brain or hook, which has borrowed that stream.
static inline Random agent_chance(World *world, int slot, Tick tick) {
    world->has_used_seed = true;
    return (Random){hash_int(hash_int(hash_int(0, world->seed), agent_at(world, slot)->id), tick)};
}
