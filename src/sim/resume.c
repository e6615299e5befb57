#include "sim/resume.h"

#include "map/walls.h"
#include "sim/actions.h"
#include "sim/agents.h"
#include "sim/body/springs.h"
#include "sim/body/turning.h"
#include "sim/combat/hitbox.h"
#include "sim/hazards.h"
#include "sim/steering/anchors.h"
#include "sim/steering/steering.h"
#include "sim/world/cruise.h"
#include "sim/world/sleepers.h"
#include "sim/world/wake.h"

// Those in the box have seen it coming from the start, and a blow that has fallen does not fall again.
static void recall_contacts(World *world, Attack attack, Tick elapsed) {
    if (world->clock >= attack.recovery_at) return;
    const IntList *victims = hitbox_victims(world, &attack);
    Tick every = attack.hit->every,
         since_blow = (world->clock - 1 - attack.climax_at) % (every > 0 ? every : 1);
    for (int i = 0; i < victims->count; i++)
        LIST_PUSH(*attack.contacts, (Contact){.victim = agent_ref(world, victims->items[i]),
                                              .first_covered = world->tick - elapsed,
                                              .last_covered = world->tick,
                                              .struck = world->clock > attack.climax_at,
                                              .struck_at = (uint32_t)(world->clock - 1 - since_blow)});
}

void resume_hazard(World *world, Hazard *hazard, Tick elapsed) {
    hazard_age(hazard, elapsed);
    if (elapsed > 0) recall_contacts(world, attack_of_hazard(hazard), elapsed);
}

void resume_action(World *world, int slot, int action, AgentRef target, const Vec2 *spot, Tick left) {
    double facing = agent_facing(world, slot);
    acting_at(world, slot)->stunned_until = 0;
    double health = agent_at(world, slot)->health;
    action_start(world, slot, action, target, spot);
    agent_at(world, slot)->health = health;
    agent_set_facing(world, slot, facing);
    Acting *acting = acting_at(world, slot);
    Hazard *hazard = hazard_tied_to(world, slot);
    Tick elapsed = acting->free_at - world->clock - (left > 0 ? left : 1);
    if (elapsed <= 0) return;
    acting->started_at -= (int32_t)elapsed;
    acting->climax_at -= elapsed;
    acting->recovery_at -= elapsed;
    acting->free_at -= elapsed;
    if (hazard)
        resume_hazard(world, hazard, elapsed);
    else if (rules_of(world, acting)->hits)
        recall_contacts(world, attack_of(world, slot), elapsed);
}

void resume_stun(World *world, int slot, Tick left) {
    action_end(world, slot, END_STAGGERED);
    cruise_end(world, slot);
    mind_resume(world, slot);
    sleepers_note_timer(world, slot);
    acting_at(world, slot)->stunned_until = world->clock + left;
}

void resume_cooldown(World *world, int slot, int action, Tick left) {
    AgentLists *lists = lists_at(world, slot);
    int index = 0;
    while (index < lists->cooldowns.count && lists->cooldowns.items[index].action != action)
        index++;
    LIST_RESIZE(lists->cooldowns, int_max(lists->cooldowns.count, index + 1));
    lists->cooldowns.items[index] = (Cooldown){action, world->clock + left};
    sleepers_note_timer(world, slot);
}

void resume_anchor(World *world, int slot, AgentRef target, int layer, int index) {
    anchor_release(world, slot);
    if (!agent_exists(world, target)) return;
    const RobotSpec *robot = robot_at(world, target.slot);
    uint64_t *taken = &anchoring_at(world, target.slot)->taken[layer], bit = (uint64_t)1 << (unsigned)index;
    if (layer >= robot->ring_count || index >= robot->rings[layer].points || *taken & bit) return;
    *taken |= bit;
    Anchoring *held = anchoring_at(world, slot);
    held->target = target;
    held->layer = layer;
    held->index = index;
}

static void keep_unit(Vec2 *direction) {
    if (fabs(vec_length(*direction) - 1) > 1e-9) *direction = vec_unit(*direction, vec(1, 0));
}

void resume_body(World *world, int slot) {
    Agent *agent = agent_at(world, slot);
    const Disc *disc = disc_at(world, slot);
    agent->health = lesser(agent->health, agent_full_health(world, slot));
    keep_unit(&agent->heading);
    keep_unit(&agent->aim);
    if (!walls_fit(flight_map(world, disc), disc->position, disc->radius))
        agent_shift(world, slot, disc->position);
    int corners = lists_at(world, slot)->route.count;
    if (corners > 0)
        steering_at(world, slot)->waypoint = int_min(int_max(steering_at(world, slot)->waypoint, 1), corners);
    springs_jolt(world, slot, 0, 0);
    cruise_end(world, slot);
    sleepers_note_timer(world, slot);
    if (robot_at(world, slot)->thinks) mind_resume(world, slot);
}

// An attack that lies at its target, and has yet to fall, is laid there again.
void resume_elsewhere(World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    Contacts *contacts = &lists_at(world, slot)->contacts;
    for (int i = 0; i < contacts->count; i++)
        contacts->items[i].first_covered = contacts->items[i].last_covered = -1;
    steering_replan(world, slot);
    if (agent_phase(world, slot) != PHASE_STARTUP || !rules_of(world, acting)->hit.at_target) return;
    Hazard *hazard = action_lay_hazard(world, slot);
    hazard_age(hazard, hazard->climax_at - acting->climax_at);
}
