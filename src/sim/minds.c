#include "sim/minds.h"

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

void minds_gather(World *world, Thinkers *thinkers) {
    thinkers->count = 0;
    for (int i = 0; i < world->roster.count; i++) {
        const Mind *mind = mind_at(world, world->roster.items[i]);
        if ((mind->wakes != 0) | (mind->alarm == world->tick) |
            ((world->tick >= mind->next_think) & (world->tick >= mind->busy_until)))
            consider(world, world->roster.items[i], thinkers);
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
