#include "sim/setup.h"

#include "sim/actions.h"
#include "sim/agents.h"
#include "sim/doors.h"
#include "sim/meters.h"
#include "sim/steering/anchors.h"

static void close_gap(Span *span, Span gap) {
    int size = gap.end - gap.first;
    if (span->first >= gap.end) *span = (Span){span->first - size, span->end - size};
}

// So that the list does not grow with every reload.
static void drop_keys(World *world, Span gap) {
    if (span_is_empty(gap)) return;
    PoseKeys *keys = &world->pose_keys;
    memmove(keys->items + gap.first, keys->items + gap.end,
            (size_t)(keys->count - gap.end) * sizeof(PoseKey));
    keys->count -= gap.end - gap.first;
    for (int i = 0; i < world->action_specs.count; i++) {
        close_gap(&world->action_specs.items[i].limb.keys, gap);
        close_gap(&world->action_specs.items[i].head, gap);
    }
}

void world_define_action(World *world, int index, const ActionSpec *spec) {
    Span old_keys = {0};
    if (index < world->action_specs.count) {
        actions_redefine(world, index, &spec->rules);
        old_keys =
            span_union(world->action_specs.items[index].limb.keys, world->action_specs.items[index].head);
    } else {
        LIST_RESIZE(world->action_specs, index + 1);
        LIST_PUSH(world->rules_of_action, LIST_PUSH(world->rule_sets, spec->rules));
    }
    world->action_specs.items[index] = *spec;
    drop_keys(world, old_keys);
    world->rule_sets.items[world->rules_of_action.items[index]] = spec->rules;
}

void world_define_robot(World *world, int index, const RobotSpec *spec) {
    bool in_use = index < world->robot_specs.count;
    for (int i = 0; in_use && i < world->roster.count; i++)
        meters_settle(world, world->roster.items[i]);
    LIST_RESIZE(world->robot_specs, int_max(index + 1, world->robot_specs.count));
    world->robot_specs.items[index] = *spec;
    anchors_lay_out(&world->robot_specs.items[index]);
    for (int i = 0; in_use && i < world->roster.count; i++) {
        int slot = world->roster.items[i];
        if (agent_at(world, slot)->alive && agent_at(world, slot)->robot == index)
            agent_become(world, slot, index);
    }
}

void world_define_pathogen(World *world, int index, const PathogenSpec *spec) {
    bool is_new = index == world->outbreaks.count;
    LIST_RESIZE(world->outbreaks, int_max(index + 1, world->outbreaks.count));
    world->outbreaks.items[index].spec = *spec;
    Outbreak *outbreak = &world->outbreaks.items[index];
    if (is_new) outbreak->carriers.count = outbreak->recalls.count = outbreak->payloads.count = 0;
}

void world_set_map(World *world, const Map *map) {
    // A file that was saved with the same walls must leave every walker on its way.
    const Map *old = world->base_map;
    bool same_walls = map == old || (map && old && map->hash == old->hash && world->doors.count == 0);
    world->base_map = map;
    doors_restore(world);
    for (int i = 0; !same_walls && i < world->roster.count; i++) {
        int slot = world->roster.items[i];
        if (!agent_at(world, slot)->alive) continue;
        agent_place(world, slot, disc_at(world, slot)->position);
    }
}
