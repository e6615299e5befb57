#include "sim/validate.h"

#include "sim/steering/cruising.h"
#include "sim/steering/intent.h"
#include "sim/steering/route.h"
#include "sim/world/sleepers.h"

// In metres. A cruise and a full choice reach the same step by different arithmetic.
static const double ROUNDING = 1e-9;

static const char *check_counts(const World *world) {
    int dead = 0, in_teams = 0;
    for (int i = 0; i < world->roster.count; i++) {
        const Agent *agent = agent_at(world, world->roster.items[i]);
        dead += !agent->alive;
        in_teams += agent->alive && agent->team != NO_TEAM;
    }
    for (int team = 0; team < world->teams.count; team++)
        in_teams -= world->teams.items[team].alive;
    for (int i = 0; i < world->free_slots.count; i++)
        if (agent_at(world, world->free_slots.items[i])->id != 0) return "a free slot has an id";
    if (world->roster.count + world->free_slots.count != world->agents.count)
        return "a slot is neither free nor in the roster";
    return dead != world->dead || in_teams != 0 ? "the living or the dead are miscounted" : NULL;
}

static const char *check_id(const World *world, int place) {
    uint32_t id = agent_at(world, world->roster.items[place])->id;
    uint32_t before = place > 0 ? agent_at(world, world->roster.items[place - 1])->id : 0;
    return id <= before || id > world->last_id ? "the roster is not in the order of the ids" : NULL;
}

// Strikes the agent's point off `unclaimed`, where every point that is marked as taken starts out.
static const char *check_anchor(const World *world, int slot, Anchoring *unclaimed) {
    const Anchoring *held = anchoring_at(world, slot);
    if (!agent_exists(world, held->target)) return NULL;
    uint64_t *taken = &unclaimed[held->target.slot].taken[held->layer],
             bit = (uint64_t)1 << (unsigned)held->index;
    if (!(*taken & bit)) return "it holds an anchor that is free, or that another holds";
    *taken &= ~bit;
    return agent_at(world, slot)->alive ? NULL : "it holds an anchor though it is dead";
}

static const char *check_grid(const World *world, int slot) {
    const Grid *grid = &world->scratch.grid;
    if (!world->scratch.grid_valid) return NULL;
    int index = slot < grid->entry_of.count ? grid->entry_of.items[slot] : GRID_ABSENT;
    if ((index != GRID_ABSENT) != agent_at(world, slot)->alive && !agent_is_frozen(world, slot))
        return "the grid does not hold just the living";
    if (index == GRID_ABSENT) return NULL;
    const GridEntry *entry = &grid->entries.items[index];
    const Disc *disc = disc_at(world, slot);
    bool agrees = entry->id == agent_at(world, slot)->id && entry->radius == disc->radius &&
                  vec_distance(grid->places.items[index], disc->position) == 0 &&
                  vec_distance(entry->at, disc->position) <= grid->drift + ROUNDING;
    return agrees ? NULL : "the grid has it in another place, or at another size";
}

typedef struct {
    Vec2 wish, heading;
} Step;

static Step try_step(World *world, int slot, bool in_full) {
#define SAVE(Type, name, at) Type name = *at(world, slot);
    EACH_AGENT_PART(SAVE)
    Path route = {0};
    LIST_COPY(route, lists_at(world, slot)->route);
    int attended = world->scratch.attended.count;

    if (in_full) cruise_end(world, slot);
    intent_choose_step(world, slot);
    Step step = {disc_at(world, slot)->wish, agent_at(world, slot)->heading};

#define RESTORE(Type, name, at) *at(world, slot) = name;
    EACH_AGENT_PART(RESTORE)
    LIST_COPY(lists_at(world, slot)->route, route);
    LIST_FREE(route);
    world->scratch.attended.count = attended;
    return step;
}

static const char *check_sleeper(const World *world, int slot) {
    const Sleepers *sleepers = &world->scratch.sleepers;
    if (!agent_is_frozen(world, slot)) return NULL;
    bool is_kept_in_step = !sleepers->are_listed || !sleeper_is_restless(world, slot);
    for (int i = 0; !is_kept_in_step && i < sleepers->retimed.count; i++)
        is_kept_in_step = sleepers->retimed.items[i] == slot;
    if (!is_kept_in_step) return "it is frozen, and yet its timers run";
    const Grid *grid = &sleepers->grid;
    bool has_moved = sleepers->are_filed && vec_distance(grid->places.items[grid->entry_of.items[slot]],
                                                         disc_at(world, slot)->position) > 0;
    return has_moved || is_cruising(world, slot) ? "it is frozen, and yet it moves" : NULL;
}

const char *validate_cruise(World *world, int slot) {
    if (!is_cruising(world, slot)) return NULL;
    if (!agent_at(world, slot)->alive || !cruise_is_allowed(world, slot))
        return "it cruises though it needs attention";
    // A cruise puts off planning the next stretch of a long way until it ends, which is before the next turn.
    if (steering_at(world, slot)->mode == STEER_TO_POINT && route_is_running_out(world, slot)) return NULL;
    Step cached = try_step(world, slot, false), chosen = try_step(world, slot, true);
    bool same = vec_distance(cached.wish, chosen.wish) < ROUNDING &&
                vec_distance(cached.heading, chosen.heading) < ROUNDING;
    return same ? NULL : "its cruise takes another step than it would choose";
}

Breach world_validate(World *world) {
    Breach breach = {check_counts(world), -1};
    LIST(Anchoring) unclaimed = {0};
    LIST_COPY(unclaimed, world->anchoring);
    for (int i = 0; !breach.rule && i < world->roster.count; i++) {
        int slot = world->roster.items[i];
        breach = (Breach){check_id(world, i), slot};
        if (!breach.rule) breach.rule = check_anchor(world, slot, unclaimed.items);
        if (!breach.rule) breach.rule = check_grid(world, slot);
        if (!breach.rule) breach.rule = validate_cruise(world, slot);
        if (!breach.rule) breach.rule = check_sleeper(world, slot);
    }
    for (int i = 0; !breach.rule && i < world->roster.count * ANCHOR_LAYERS; i++) {
        int slot = world->roster.items[i / ANCHOR_LAYERS];
        if (unclaimed.items[slot].taken[i % ANCHOR_LAYERS])
            breach = (Breach){"one of its anchors is taken by nobody", slot};
    }
    LIST_FREE(unclaimed);
    return breach;
}
