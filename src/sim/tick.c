#include "sim/tick.h"

#include <stdio.h>

#include "sim/actions.h"
#include "sim/body/springs.h"
#include "sim/combat/blows.h"
#include "sim/combat/danger.h"
#include "sim/combat/hits.h"
#include "sim/combat/projectiles.h"
#include "sim/contagion/contagion.h"
#include "sim/doors.h"
#include "sim/hazards.h"
#include "sim/motion/motion.h"
#include "sim/steering/anchors.h"
#include "sim/steering/hazard_avoidance.h"
#include "sim/steering/intent.h"
#include "sim/steering/steering.h"
#include "sim/tempo.h"
#include "sim/validate.h"

void world_simulate(World *world) {
    PhaseTimer *timer = world->scratch.timer;
    doors_reroute(world);
    steering_review_detours(world);
    intent_choose_steps(world);
    phase_timer_end(timer, TICK_STEERING);
    bool was_at_rest = world->scratch.is_at_rest;
    motion_resolve_steps(world);
    phase_timer_end(timer, TICK_COLLISION);
    if (!was_at_rest || !world->scratch.is_at_rest) anchors_drop_unusable(world);
    steering_check_arrivals(world);
    phase_timer_end(timer, TICK_STEERING);
    if (world->retimed > 0) tempo_hold_blows(world);
    hits_gather(world);
    projectiles_advance(world);
    if (world->retimed > 0) tempo_stall(world);
    // Whatever a blow sets off, a stun or a cooldown, counts from the next tick.
    world->clock = world->tick + 1;
    blows_apply(world);
    springs_advance(world);
    if (world->retimed > 0) tempo_hold_actions(world);
    actions_advance(world);
    hazards_expire(world);
    danger_notice(world);
    hazard_warn_agents(world);
    phase_timer_end(timer, TICK_COMBAT);
    contagion_advance(world);
}

void world_end_tick(World *world) {
    world->tick = world->clock;
    // Spawning a great crowd leaves room for more events than any later tick will have.
    if (world->events.count == 0 && world->tick % TICKS_PER_SECOND == 0 && world->events.capacity > 10000)
        LIST_FREE(world->events);
    world->input.pressed[0] = '\0';
    world->input.aims = false;
#ifdef SPAR_VALIDATE
    Breach breach = world_validate(world);
    if (!breach.rule) return;
    fprintf(stderr, "spar: before tick %ld, slot %d: %s\n", (long)world->tick, breach.slot, breach.rule);
    abort();
#endif
}
