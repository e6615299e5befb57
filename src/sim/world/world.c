#include "sim/world/world.h"

// Every list of the world whose items hold no pointers, in the form of EACH_AGENT_PART.
#define EACH_PLAIN_LIST(DO)                                                                                  \
    DO(, action_specs, )                                                                                     \
    DO(, pose_keys, )                                                                                        \
    DO(, rule_sets, )                                                                                        \
    DO(, rules_of_action, )                                                                                  \
    DO(, overlay_totals, )                                                                                   \
    DO(, robot_specs, )                                                                                      \
    DO(, teams, )                                                                                            \
    DO(, treaties, )                                                                                         \
    DO(, exposures, )                                                                                        \
    DO(, events, )                                                                                           \
    DO(, projectiles, )                                                                                      \
    DO(, hazard_chains, )                                                                                    \
    DO(, hazard_links, )                                                                                     \
    DO(, host_bodies, )                                                                                      \
    DO(, meter_uses, )                                                                                       \
    DO(, doors, )                                                                                            \
    DO(, moving_heads, )                                                                                     \
    DO(, drawings, )                                                                                         \
    DO(, emitters, )                                                                                         \
    DO(, roster, )                                                                                           \
    DO(, free_slots, )                                                                                       \
    EACH_AGENT_PART(DO)

void world_reseed(World *world, int64_t seed) {
    world->seed = seed;
    world->random = random_stream(seed, 0);
    for (int slot = 0; slot < world->agents.count; slot++)
        agent_at(world, slot)->random = random_stream(seed, agent_at(world, slot)->id);
}

World *world_create(int64_t seed) {
    World *world = memory_new(sizeof *world);
    world_reseed(world, seed);
    // For those who have never acted.
    LIST_PUSH(world->rule_sets, (ActionRules){0});
    LIST_PUSH(world->overlay_totals,
              (OverlayTotal){.modifiers = {1, 1, 1, 1, 1, 1, 1, 0, 0, 0}, .own_speed = 1});
    return world;
}

static void free_sleepers(Sleepers *sleepers) {
    LIST_FREE(sleepers->awake);
    LIST_FREE(sleepers->retimed);
    LIST_FREE(sleepers->may_think);
    LIST_FREE(sleepers->frozen);
    LIST_FREE(sleepers->found);
    grid_free(&sleepers->grid);
    box_tree_free(&sleepers->tree);
}

static void free_scratch(Scratch *scratch) {
    grid_free(&scratch->grid);
    free_sleepers(&scratch->sleepers);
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
    LIST_FREE(scratch->crushed_pairs);
    LIST_FREE(scratch->loads);
    LIST_FREE(scratch->touches);
    LIST_FREE(scratch->near_walls);
    LIST_FREE(scratch->scanning);
    LIST_FREE(scratch->blows);
    LIST_FREE(scratch->doses);
    LIST_FREE(scratch->crossings);
    LIST_FREE(scratch->path);
    map_destroy(scratch->variant);
}

void world_destroy(World *world) {
    if (!world) return;
    // To the capacity: a copy from a smaller world leaves lists beyond the count.
    for (int slot = 0; slot < world->lists.capacity; slot++) {
        LIST_FREE(lists_at(world, slot)->route);
        LIST_FREE(lists_at(world, slot)->contacts);
        LIST_FREE(lists_at(world, slot)->cooldowns);
        LIST_FREE(lists_at(world, slot)->meters);
    }
    LIST_FREE(world->lists);
    for (int i = 0; i < world->hazards.capacity; i++)
        LIST_FREE(world->hazards.items[i].contacts);
    LIST_FREE(world->hazards);
    for (int i = 0; i < world->outbreaks.capacity; i++) {
        LIST_FREE(world->outbreaks.items[i].carriers);
        LIST_FREE(world->outbreaks.items[i].recalls);
        LIST_FREE(world->outbreaks.items[i].payloads);
    }
    LIST_FREE(world->outbreaks);
#define FREE(Type, name, at) LIST_FREE(world->name);
    EACH_PLAIN_LIST(FREE)
    free_scratch(&world->scratch);
    memory_free(world);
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

static void copy_hazards(World *to, const World *from) {
    LIST_RESIZE(to->hazards, from->hazards.count);
    for (int i = 0; i < from->hazards.count; i++) {
        Contacts own = to->hazards.items[i].contacts;
        LIST_COPY(own, from->hazards.items[i].contacts);
        to->hazards.items[i] = from->hazards.items[i];
        to->hazards.items[i].contacts = own;
    }
}

static void copy_agent_lists(World *to, const World *from) {
    LIST_RESIZE(to->lists, from->lists.count);
    for (int slot = 0; slot < from->lists.count; slot++) {
        LIST_COPY(lists_at(to, slot)->route, lists_at(from, slot)->route);
        LIST_COPY(lists_at(to, slot)->contacts, lists_at(from, slot)->contacts);
        LIST_COPY(lists_at(to, slot)->cooldowns, lists_at(from, slot)->cooldowns);
        LIST_COPY(lists_at(to, slot)->meters, lists_at(from, slot)->meters);
    }
}

void world_copy(World *to, const World *from) {
    to->seed = from->seed;
    to->has_used_seed = from->has_used_seed;
    to->tick = from->tick;
    to->clock = from->clock;
    to->last_id = from->last_id;
    to->thoughts = from->thoughts;
    to->random = from->random;
    to->rules = from->rules;
    to->base_map = from->base_map;
    to->map = from->map;
    to->walls_changed = from->walls_changed;
    to->dead = from->dead;
    to->retimed = from->retimed;
    to->frozen = from->frozen;
    to->has_breakdowns = from->has_breakdowns;
    to->audience = from->audience;
    to->last_shot = from->last_shot;
    to->placed = from->placed;
    to->has_crush = from->has_crush;
    to->squeezes_until = from->squeezes_until;
    to->input = from->input;
    to->featured = from->featured;
    to->legend = from->legend;
    to->last_emitter = from->last_emitter;
    to->last_hazard = from->last_hazard;
    to->last_volley = from->last_volley;
    to->last_rank = from->last_rank;
    to->sides_changed_at = from->sides_changed_at;
    copy_outbreaks(to, from);
    copy_hazards(to, from);
#define COPY(Type, name, at) LIST_COPY(to->name, from->name);
    EACH_PLAIN_LIST(COPY)
    copy_agent_lists(to, from);
    to->scratch.grid_valid = to->scratch.is_at_rest = false;
    to->scratch.sleepers.are_listed = to->scratch.sleepers.are_filed = false;
    to->scratch.doses.count = 0;
}

size_t world_size(const World *world) {
    size_t size = sizeof *world + (size_t)world->hazards.count * sizeof(Hazard);
#define ADD(Type, name, at) size += (size_t)world->name.count * sizeof *world->name.items;
    EACH_PLAIN_LIST(ADD)
    for (int slot = 0; slot < world->lists.count; slot++)
        size += sizeof(AgentLists) + (size_t)lists_at(world, slot)->route.count * sizeof(Vec2);
    for (int i = 0; i < world->outbreaks.count; i++)
        size += (size_t)world->outbreaks.items[i].carriers.count *
                (sizeof(Carrier) + sizeof(Recall) + sizeof(Payload));
    return size;
}

static int add_slot(World *world) {
#define GROW(Type, name, at) LIST_PUSH(world->name, (Type){0});
    EACH_AGENT_PART(GROW)
    LIST_RESIZE(world->lists, world->agents.count);
    return world->agents.count - 1;
}

int world_take_slot(World *world) {
    int slot =
        world->free_slots.count > 0 ? world->free_slots.items[--world->free_slots.count] : add_slot(world);
    // A slot keeps its places in the world's shared lists, so that those do not grow with every spawn.
    int overlays = agent_at(world, slot)->overlays, own_rules = acting_at(world, slot)->own_rules;
#define CLEAR(Type, name, at) *at(world, slot) = (Type){0};
    EACH_AGENT_PART(CLEAR)
    agent_at(world, slot)->overlays = overlays;
    tempo_at(world, slot)->scale = 1;
    world->scratch.sleepers.are_listed = false;
    world->overlay_totals.items[overlays] = world->overlay_totals.items[0];
    *acting_at(world, slot) = (Acting){.action = NO_ACTION, .spot = {NAN, NAN}, .own_rules = own_rules};
    AgentLists *lists = lists_at(world, slot);
    lists->route.count = lists->contacts.count = lists->cooldowns.count = lists->meters.count = 0;
    return slot;
}

AgentRef world_find_body(const World *world, uint32_t id) {
    const int *slots = world->roster.items;
    for (int count = world->roster.count; count > 1; count -= count / 2)
        slots += agent_at(world, slots[count / 2])->id <= id ? count / 2 : 0;
    AgentRef found = {world->roster.count > 0 ? *slots : 0, id};
    return world->roster.count > 0 && agent_exists(world, found) ? found : (AgentRef){0};
}

AgentRef world_find_agent(const World *world, uint32_t id) {
    AgentRef found = world_find_body(world, id);
    return found.id && agent_at(world, found.slot)->alive ? found : (AgentRef){0};
}

Event *world_emit(World *world, EventKind kind, int slot) {
    Event event = {.kind = kind, .tick = world->tick, .action = NO_ACTION};
    if (slot >= 0) {
        event.agent = agent_ref(world, slot);
        event.robot = agent_at(world, slot)->robot;
    }
    LIST_PUSH(world->events, event);
    return &LIST_LAST(world->events);
}

// A handler that is added later in the tick must not get one only because a file or a game was listening, or
// watching would change the fight.
Event *world_tell(World *world, EventKind kind, int slot) {
    Event *event = world_emit(world, kind, slot);
    event->is_for_onlookers = !(world->audience.scripts & 1U << kind);
    return event;
}
