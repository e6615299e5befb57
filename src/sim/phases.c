#include "sim/phases.h"

#include "sim/actions.h"
#include "sim/combat/hits.h"
#include "sim/hazards.h"

// A cancel window is counted from the start, and has to keep its place among the phases.
static void bring_window_forward(World *world, int slot, Tick by) {
    ActionRules rules = *rules_of(world, acting_at(world, slot));
    Tick elapsed = world->clock - acting_at(world, slot)->started_at;
    if (rules.cancel_to <= elapsed) return;
    if (rules.cancel_from > elapsed) rules.cancel_from -= by;
    rules.cancel_to -= by;
    action_set_rules(world, slot, &rules);
}

static void end_startup(World *world, int slot, Tick early) {
    Acting *acting = acting_at(world, slot);
    Hazard *tied = hazard_tied_to(world, slot);
    acting->climax_at -= early;
    acting->recovery_at -= early;
    acting->held = 0;
    if (acting->feints_at > 0) acting->feints_at = (uint32_t)world->clock;
    if (!tied) return;
    tied->climax_at -= early;
    tied->recovery_at -= early;
}

// The blow falls first, so a climax that is ended as soon as it has begun still strikes.
static void end_climax(World *world, int slot) {
    if (agent_is_attacking(world, slot)) hits_conclude(world, slot);
    hazard_cut_short(world, hazard_tied_to(world, slot));
    acting_at(world, slot)->recovery_at = world->clock;
}

void phase_end_now(World *world, int slot) {
    Acting *acting = acting_at(world, slot);
    Phase phase = agent_phase(world, slot);
    Tick end = phase == PHASE_CLIMAX ? acting->recovery_at : acting->free_at;
    Tick early = (phase == PHASE_STARTUP ? acting->climax_at : end) - world->clock;
    bring_window_forward(world, slot, early);
    if (phase == PHASE_STARTUP) end_startup(world, slot, early);
    if (phase == PHASE_CLIMAX) end_climax(world, slot);
    if (acting->action == NO_ACTION) return;
    acting->free_at -= early;
    mind_at(world, slot)->busy_until = 0;
    // Its climax has been announced, if it began on this very tick.
    if (phase != PHASE_STARTUP && acting->climax_at == world->clock) acting->climax_at--;
    action_catch_up(world, slot);
}
