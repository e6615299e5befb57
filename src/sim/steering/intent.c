#include "sim/steering/intent.h"

#include "base/simd.h"
#include "sim/body/turning.h"
#include "sim/steering/cruising.h"
#include "sim/steering/gathering.h"
#include "sim/steering/steering.h"
#include "sim/steering/traffic.h"
#include "sim/world/sleepers.h"

// Agents go through a few short loops in batches. The processor overlaps the agents of a short loop, and the
// batch stays in its cache from one loop to the next.
enum { BATCH = 64 };

// One that is held up may have to insist, or may have arrived.
static inline bool needs_attention(const World *world, int slot) {
    const Disc *disc = disc_at(world, slot);
    bool is_due = gathering_is_due(world, slot), is_held = is_held_up(world, disc);
    return is_in_a_jam(world, disc) || (is_due & is_held);
}

static void attend_to(World *world, int slot) {
    // Asked before the step, as it is of one that cruises.
    bool stays_attended = steering_at(world, slot)->mode != STEER_NONE && needs_attention(world, slot);
    cruise_at(world, slot)->until = 0;
    disc_at(world, slot)->wish = steering_step(world, slot);
    turning_advance(world, slot);
    if (!stays_attended) cruise_consider(world, slot);
    if (!is_cruising(world, slot)) LIST_PUSH(world->scratch.attended, slot);
}

static inline bool can_cruise_on(const World *world, int slot) {
    const Cruise *cruise = cruise_at(world, slot);
    double left = vec_distance_squared(cruise->aim, disc_at(world, slot)->position);
    return left > cruise->care_within * cruise->care_within && !needs_attention(world, slot);
}

// Those who are attended to need several parts that nobody else does, and their targets may be anywhere.
static void prefetch_for(const World *world, const int *slots, int count) {
    int attended[BATCH], found = 0;
    for (int i = 0; i < count; i++) {
        __builtin_prefetch(agent_at(world, slots[i]));
        attended[found] = slots[i];
        found += !is_cruising(world, slots[i]);
    }
    for (int i = 0; i < found; i++) {
        int slot = attended[i], target = acting_at(world, slot)->target.slot;
        __builtin_prefetch(agent_at(world, target));
        __builtin_prefetch(disc_at(world, target));
        __builtin_prefetch(lists_at(world, slot)->route.items);
        __builtin_prefetch(steering_at(world, slot));
        __builtin_prefetch(anchoring_at(world, slot));
        __builtin_prefetch(mind_at(world, slot));
        __builtin_prefetch(traffic_at(world, slot));
    }
}

static void cruise_on(const World *world, const int *slots, int count) {
    int swerving[BATCH] = {0}, found = 0;
    for (int i = 0; i < count; i++) {
        int slot = slots[i];
        const Cruise *cruise = cruise_at(world, slot);
        Disc *disc = disc_at(world, slot);
        Agent *agent = agent_at(world, slot);
        Doubles way = doubles_load(&cruise->aim) - doubles_load(&disc->position), squares = way * way;
        Doubles direction = way / sqrt(squares[0] + squares[1]);
        doubles_store(&agent->heading, direction);
        doubles_store(&agent->aim, direction);
        doubles_store(&disc->course, direction);
        doubles_store(&disc->wish, direction * cruise->stride);
        swerving[found] = slot;
        found += (disc->pressed | (disc->held_up > 0)) != 0;
    }
    for (int i = 0; i < found; i++) {
        Disc *disc = disc_at(world, swerving[i]);
        double stride = cruise_at(world, swerving[i])->stride;
        traffic_note_progress(world, disc, stride);
        disc->wish =
            vec_scale(traffic_swerve(disc, disc->course, traffic_leaning(disc, disc->course)), stride);
    }
}

static void choose_for_batch(World *world, const int *slots, int count) {
    int cruising[BATCH], found = 0;
    prefetch_for(world, slots, count);
    for (const int *slot = slots; slot < slots + count; slot++) {
        const Cruise *cruise = cruise_at(world, *slot);
        if (is_cruising(world, *slot) && cruise->care_within == 0)
            disc_at(world, *slot)->wish = cruise->aim;
        else if (is_cruising(world, *slot) && can_cruise_on(world, *slot))
            cruising[found++] = *slot;
        else if (agent_at(world, *slot)->alive)
            attend_to(world, *slot);
    }
    cruise_on(world, cruising, found);
}

void intent_choose_step(World *world, int slot) {
    choose_for_batch(world, &slot, 1);
}

void intent_choose_steps(World *world) {
    world->scratch.attended.count = 0;
    const IntList awake = *world_awake(world);
    for (int first = 0; first < awake.count; first += BATCH)
        choose_for_batch(world, awake.items + first, int_min(BATCH, awake.count - first));
}
