#include "sim/world/world.h"

#include "sim/actions.h"
#include "sim/agents.h"
#include "sim/body/springs.h"
#include "sim/combat/blows.h"
#include "sim/combat/danger.h"
#include "sim/combat/hits.h"
#include "sim/combat/projectiles.h"
#include "sim/contagion/contagion.h"
#include "sim/motion/motion.h"
#include "sim/steering/anchors.h"
#include "sim/steering/steering.h"

// Every list of the world whose items hold no pointers.
#define EACH_PLAIN_LIST(DO)                                                                                  \
    DO(action_specs);                                                                                        \
    DO(rule_sets);                                                                                           \
    DO(rules_of_action);                                                                                     \
    DO(robot_specs);                                                                                         \
    DO(teams);                                                                                               \
    DO(events);                                                                                              \
    DO(projectiles);                                                                                         \
    DO(moving_heads);                                                                                        \
    DO(drawings);                                                                                            \
    DO(emitters);                                                                                            \
    DO(heads);                                                                                               \
    DO(roster);                                                                                              \
    DO(free_slots);                                                                                          \
    DO(agents);                                                                                              \
    DO(discs);                                                                                               \
    DO(outfits);                                                                                             \
    DO(cruises);                                                                                             \
    DO(traffic);                                                                                             \
    DO(acting);                                                                                              \
    DO(steering);                                                                                            \
    DO(anchoring);                                                                                           \
    DO(minds)

World *world_create(int64_t seed) {
    World *world = memory_new(sizeof *world);
    world->seed = seed;
    world->random = random_stream(seed, 0);
    // For those who have never acted.
    LIST_PUSH(world->rule_sets, (ActionRules){0});
    LIST_PUSH(world->outfits, (Outfit){.modifiers = {1, 1, 1, 1, 1, 1, 1, 0, 0, 0}});
    return world;
}

static void free_scratch(Scratch *scratch) {
    grid_free(&scratch->grid);
    path_finder_free(&scratch->finder);
    box_tree_free(&scratch->tree);
    pairs_free(&scratch->pairs);
    LIST_FREE(scratch->attended);
    LIST_FREE(scratch->attackers);
    LIST_FREE(scratch->found);
    LIST_FREE(scratch->marks);
    LIST_FREE(scratch->sort_keys);
    LIST_FREE(scratch->movers);
    LIST_FREE(scratch->standing);
    LIST_FREE(scratch->dashes);
    LIST_FREE(scratch->touches);
    LIST_FREE(scratch->near_walls);
    LIST_FREE(scratch->scanning);
    LIST_FREE(scratch->blows);
    LIST_FREE(scratch->doses);
    LIST_FREE(scratch->crossings);
    LIST_FREE(scratch->path);
}

void world_destroy(World *world) {
    if (!world) return;
    // To the capacity: a copy from a smaller world leaves lists beyond the count.
    for (int slot = 0; slot < world->lists.capacity; slot++) {
        LIST_FREE(lists_at(world, slot)->route);
        LIST_FREE(lists_at(world, slot)->contacts);
        LIST_FREE(lists_at(world, slot)->cooldowns);
    }
    LIST_FREE(world->lists);
    for (int i = 0; i < world->outbreaks.capacity; i++) {
        LIST_FREE(world->outbreaks.items[i].carriers);
        LIST_FREE(world->outbreaks.items[i].recalls);
        LIST_FREE(world->outbreaks.items[i].payloads);
    }
    LIST_FREE(world->outbreaks);
#define FREE(name) LIST_FREE(world->name)
    EACH_PLAIN_LIST(FREE);
    free_scratch(&world->scratch);
    free(world);
}

static void copy_outbreaks(World *to, const World *from) {
    LIST_RESIZE(to->outbreaks, from->outbreaks.count);
    for (int i = 0; i < from->outbreaks.count; i++) {
        to->outbreaks.items[i].spec = from->outbreaks.items[i].spec;
        LIST_COPY(to->outbreaks.items[i].carriers, from->outbreaks.items[i].carriers);
        LIST_COPY(to->outbreaks.items[i].recalls, from->outbreaks.items[i].recalls);
        LIST_COPY(to->outbreaks.items[i].payloads, from->outbreaks.items[i].payloads);
    }
}

void world_copy(World *to, const World *from) {
    to->seed = from->seed;
    to->tick = from->tick;
    to->clock = from->clock;
    to->last_id = from->last_id;
    to->thoughts = from->thoughts;
    to->random = from->random;
    to->rules = from->rules;
    to->map = from->map;
    to->dead = from->dead;
    to->input = from->input;
    to->featured = from->featured;
    to->legend = from->legend;
    to->last_emitter = from->last_emitter;
    copy_outbreaks(to, from);
#define COPY(name) LIST_COPY(to->name, from->name)
    EACH_PLAIN_LIST(COPY);
    LIST_RESIZE(to->lists, from->lists.count);
    for (int slot = 0; slot < from->lists.count; slot++) {
        LIST_COPY(lists_at(to, slot)->route, lists_at(from, slot)->route);
        LIST_COPY(lists_at(to, slot)->contacts, lists_at(from, slot)->contacts);
        LIST_COPY(lists_at(to, slot)->cooldowns, lists_at(from, slot)->cooldowns);
    }
    to->scratch.grid_valid = false;
    to->scratch.doses.count = 0;
}

size_t world_size(const World *world) {
    size_t size = sizeof *world;
#define ADD(name) size += (size_t)world->name.count * sizeof *world->name.items
    EACH_PLAIN_LIST(ADD);
    for (int slot = 0; slot < world->lists.count; slot++)
        size += sizeof(AgentLists) + (size_t)lists_at(world, slot)->route.count * sizeof(Vec2);
    for (int i = 0; i < world->outbreaks.count; i++)
        size += (size_t)world->outbreaks.items[i].carriers.count *
                (sizeof(Carrier) + sizeof(Recall) + sizeof(Payload));
    return size;
}

void world_define_action(World *world, int index, const ActionSpec *spec) {
    if (index < world->action_specs.count) {
        actions_keep_old_rules(world, index);
    } else {
        LIST_RESIZE(world->action_specs, index + 1);
        LIST_PUSH(world->rules_of_action, LIST_PUSH(world->rule_sets, spec->rules));
    }
    world->action_specs.items[index] = *spec;
    world->rule_sets.items[world->rules_of_action.items[index]] = spec->rules;
}

void world_define_robot(World *world, int index, const RobotSpec *spec) {
    bool in_use = index < world->robot_specs.count;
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
    if (map == world->map) return;
    world->map = map;
    for (int i = 0; i < world->roster.count; i++) {
        int slot = world->roster.items[i];
        if (!agent_at(world, slot)->alive) continue;
        agent_place(world, slot, disc_at(world, slot)->position);
    }
}

int world_find_team(const World *world, const char *name) {
    for (int team = 0; team < world->teams.count; team++)
        if (strcmp(world->teams.items[team].name.text, name) == 0) return team;
    return NO_TEAM;
}

int world_team(World *world, const char *name) {
    int team = world_find_team(world, name);
    return team != NO_TEAM ? team : LIST_PUSH(world->teams, (Team){.name = name_from(name)});
}

bool world_is_decided(const World *world, int *winner) {
    int spawned = 0, standing = 0, last = NO_TEAM;
    for (int team = 0; team < world->teams.count; team++) {
        spawned += world->teams.items[team].spawned > 0;
        if (world->teams.items[team].alive == 0) continue;
        standing++;
        last = team;
    }
    bool decided = spawned >= 2 && standing <= 1;
    *winner = decided ? last : NO_TEAM;
    return decided;
}

Event *world_emit(World *world, EventKind kind, int slot) {
    Event event = {.kind = kind,
                   .tick = world->tick,
                   .agent = agent_ref(world, slot),
                   .robot = agent_at(world, slot)->robot,
                   .action = NO_ACTION};
    LIST_PUSH(world->events, event);
    return &LIST_LAST(world->events);
}

void world_simulate(World *world) {
    motion_advance(world);
    anchors_drop_unusable(world);
    steering_check_arrivals(world);
    hits_gather(world);
    projectiles_advance(world);
    // Whatever a blow sets off, a stun or a cooldown, counts from the next tick.
    world->clock = world->tick + 1;
    blows_apply(world);
    springs_advance(world);
    actions_advance(world);
    danger_notice(world);
    contagion_advance(world);
}

void world_end_tick(World *world) {
    world->tick = world->clock;
    // Spawning a great crowd leaves room for more events than any later tick will have.
    if (world->events.count == 0 && world->tick % TICKS_PER_SECOND == 0 && world->events.capacity > 10000)
        LIST_FREE(world->events);
    world->input.pressed[0] = '\0';
    world->input.aims = false;
}
