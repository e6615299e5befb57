#include "sim/world/sleepers.h"

bool sleeper_is_restless(const World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    const AgentLists *lists = lists_at(world, slot);
    bool is_restless = acting->action != NO_ACTION || acting->stunned_until > world->clock ||
                       acting->stun_run.over_at > world->clock || lists->meters.count > 0;
    for (int i = 0; i < lists->cooldowns.count; i++)
        is_restless |= lists->cooldowns.items[i].ready_at > world->clock;
    return is_restless || tempo_at(world, slot)->is_played;
}

const Sleepers *sleepers_list(World *world) {
    Sleepers *sleepers = &world->scratch.sleepers;
    if (sleepers->are_listed) return sleepers;
    sleepers->awake.count = sleepers->retimed.count = 0;
    for (int i = 0; i < world->roster.count; i++) {
        int slot = world->roster.items[i];
        double scale = tempo_at(world, slot)->scale;
        if (scale > 0) LIST_PUSH(sleepers->awake, slot);
        if (scale == 0 ? sleeper_is_restless(world, slot) : scale != 1) LIST_PUSH(sleepers->retimed, slot);
    }
    sleepers->are_listed = true;
    return sleepers;
}

const Grid *sleepers_grid(World *world) {
    Sleepers *sleepers = &world->scratch.sleepers;
    if (sleepers->are_filed) return &sleepers->grid;
    sleepers->frozen.count = sleepers->tree.nodes.count = 0;
    for (int i = 0; i < world->roster.count; i++)
        if (agent_is_frozen(world, world->roster.items[i]))
            LIST_PUSH(sleepers->frozen, grid_entry_of(world, world->roster.items[i]));
    grid_build(&sleepers->grid, &sleepers->frozen, world->agents.count);
    sleepers->are_filed = true;
    return &sleepers->grid;
}

const BoxTree *sleepers_tree(World *world) {
    const Grid *grid = sleepers_grid(world);
    BoxTree *tree = &world->scratch.sleepers.tree;
    if (tree->nodes.count == 0) box_tree_build(tree, grid);
    return tree;
}

const IntList *sleepers_near(World *world, Vec2 centre, double radius) {
    grid_gather(sleepers_grid(world), centre, radius, &world->scratch.sleepers.found);
    return &world->scratch.sleepers.found;
}

// A game may give every pose on every tick, changed or not.
void sleepers_note_placed(World *world, int slot) {
    Sleepers *sleepers = &world->scratch.sleepers;
    if (!sleepers->are_filed) return;
    GridEntry filed = sleepers->grid.entries.items[sleepers->grid.entry_of.items[slot]];
    GridEntry now = grid_entry_of(world, slot);
    sleepers->are_filed = now.at.x == filed.at.x && now.at.y == filed.at.y && now.radius == filed.radius &&
                          now.inverse_mass == filed.inverse_mass && now.team == filed.team;
}
