// Frozen agents stay out of every loop of a tick. They have a grid of their own, which lasts for as long as
// they are left alone. All of it is working memory, and is made again from the world when it is wanted.
#pragma once

#include "sim/world/world.h"

// Only the living are.
static inline bool agent_is_frozen(const World *world, int slot) {
    return world->frozen > 0 && tempo_at(world, slot)->scale == 0;
}

const Sleepers *sleepers_list(World *world);
const Grid *sleepers_grid(World *world);
const BoxTree *sleepers_tree(World *world);
// Entries of their grid that may touch the circle.
const IntList *sleepers_near(World *world, Vec2 centre, double radius);
// Whether a tick has anything to do for one who is frozen.
bool sleeper_is_restless(const World *world, int slot);

// The roster without the frozen.
static inline const IntList *world_awake(World *world) {
    return world->frozen > 0 ? &sleepers_list(world)->awake : &world->roster;
}

// Call it when an agent gets an action, a stun, a cooldown or a meter, which a freeze must then hold still.
static inline void sleepers_note_timer(World *world, int slot) {
    if (agent_is_frozen(world, slot)) world->scratch.sleepers.are_listed = false;
}

static inline GridEntry grid_entry_of(const World *world, int slot) {
    const Disc *disc = disc_at(world, slot);
    const Agent *agent = agent_at(world, slot);
    return (GridEntry){disc->position, disc->radius, disc->inverse_mass, slot, agent->team, agent->id, 0};
}

// For a frozen agent that may have been moved, resized or given another team.
void sleepers_note_placed(World *world, int slot);
