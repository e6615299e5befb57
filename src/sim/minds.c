#include "sim/minds.h"

#include "sim/tempo.h"
#include "sim/world/cruise.h"
#include "sim/world/status.h"

const char *const WAKE_NAMES[] = {"spawn",   "hit",    "danger",     "noise",    "infection", "cure",
                                  "arrival", "no_way", "action_end", "stun_end", "interval",  NULL};

static Wake first_reason(unsigned wakes) {
    Wake reason = WAKE_SPAWN;
    while (reason < WAKE_INTERVAL && !(wakes & 1U << reason))
        reason++;
    return reason;
}

static void consider(World *world, int slot, Thinkers *thinkers) {
    Mind *mind = mind_at(world, slot);
    const RobotSpec *robot = robot_at(world, slot);
    if (!robot->thinks)
        mind->next_think = MIND_AT_REST;
    else if (agent_at(world, slot)->alive &&
             (mind->wakes || mind->alarm == world->tick || robot->thinks_while_busy ||
              agent_phase(world, slot) == PHASE_IDLE))
        LIST_PUSH(*thinkers, (Thinker){slot, first_reason(mind->wakes), mind->wakes});
    else
        mind->busy_until = world->tick + agent_ticks_left(world, slot);
    mind->wakes = 0;
}

static bool may_think(const World *world, int slot) {
    const Tempo *tempo = tempo_at(world, slot);
    return !hosting_at(world, slot)->has_broken_down && (!tempo->is_stalled || tempo->is_played);
}

static const IntList *list_those_who_may_think(World *world) {
    const Sleepers *sleepers = sleepers_list(world);
    IntList *slots = &world->scratch.sleepers.may_think;
    slots->count = 0;
    for (int i = 0; i < sleepers->awake.count; i++)
        if (may_think(world, sleepers->awake.items[i])) LIST_PUSH(*slots, sleepers->awake.items[i]);
    for (int i = 0; i < sleepers->retimed.count; i++)
        if (may_think(world, sleepers->retimed.items[i]) &&
            agent_is_frozen(world, sleepers->retimed.items[i]))
            LIST_PUSH(*slots, sleepers->retimed.items[i]);
    return slots;
}

void minds_gather(World *world, Thinkers *thinkers) {
    if (world->retimed > 0) tempo_begin_tick(world);
    const IntList slots =
        *(world->retimed > 0 || world->has_breakdowns ? list_those_who_may_think(world) : &world->roster);
    thinkers->count = 0;
    for (int i = 0; i < slots.count; i++) {
        const Mind *mind = mind_at(world, slots.items[i]);
        if ((mind->wakes != 0) | (mind->alarm == world->tick) |
            ((world->tick >= mind->next_think) & (world->tick >= mind->busy_until)))
            consider(world, slots.items[i], thinkers);
    }
    world->thoughts += thinkers->count;
    random_shuffle(world_stream(world), thinkers->items, thinkers->count, sizeof *thinkers->items);
}

void mind_rest(World *world, Thinker thinker, Tick interval) {
    if (interval < 1) interval = 1;
    // A crowd spawned together would otherwise all think on the same tick for ever.
    if (thinker.reason == WAKE_SPAWN)
        interval -= (Tick)random_up_to(&agent_at(world, thinker.slot)->random, (uint64_t)interval - 1);
    mind_at(world, thinker.slot)->next_think = world->tick + interval;
}

void mind_hasten(World *world, int slot, Tick interval) {
    Mind *mind = mind_at(world, slot);
    if (mind->next_think > world->tick + interval) mind->next_think = world->tick + interval;
}

void mind_set_alarm(World *world, int slot, Tick tick) {
    Mind *mind = mind_at(world, slot);
    if (tick <= UINT32_MAX && (mind->alarm <= world->tick || tick < mind->alarm))
        mind->alarm = (uint32_t)tick;
}

void mind_break_down(World *world, int slot) {
    world->has_breakdowns = hosting_at(world, slot)->has_broken_down = true;
    steering_stop(world, slot);
    world_emit(world, EVENT_BREAKDOWN, slot);
}

void minds_mend(World *world) {
    for (int slot = 0; world->has_breakdowns && slot < world->hosting.count; slot++)
        hosting_at(world, slot)->has_broken_down = false;
    world->has_breakdowns = false;
}
