// How teams stand to each other, and when a fight between them is decided.
#pragma once

#include "sim/world/world.h"

// Ends with NULL.
extern const char *const RELATION_NAMES[];

// The team's index; a new name adds a team.
int world_team(World *world, const char *name);
// NO_TEAM if there is none of that name.
int world_find_team(const World *world, const char *name);

// Counts an agent into the team, which may be NO_TEAM.
void team_enlist(World *world, int team);

// For two different teams.
Relation treaty_between(const World *world, int a, int b);
void treaty_set(World *world, int a, int b, Relation relation);

// One who has no team is neutral to everybody.
static inline Relation relation_between(const World *world, int a, int b) {
    if (a == NO_TEAM || b == NO_TEAM) return RELATION_NEUTRAL;
    if (a == b) return RELATION_ALLY;
    return world->treaties.count == 0 ? RELATION_ENEMY : treaty_between(world, a, b);
}

static inline Relation agents_relation(const World *world, int slot, int other) {
    return relation_between(world, agent_at(world, slot)->team, agent_at(world, other)->team);
}

// What a robot of that team does to the agent in a slot.
static inline Harm harm_to(const World *world, int slot, int robot, int team) {
    const Agent *victim = agent_at(world, slot);
    return (Harm){robot, victim->robot, victim->team,
                  relation_between(world, team, victim->team) == RELATION_ALLY};
}

// Among the teams that have come into the fight, living or dead.
bool team_has_or_had_enemy(const World *world, int team);

// Whether the fight has had enemies, and no two are left. `winner` is then the first-spawned surviving team
// that had an enemy, or NO_TEAM.
bool world_is_decided(const World *world, int *winner);
