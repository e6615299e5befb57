#include "sim/combat/danger.h"

#include "sim/body/turning.h"
#include "sim/world/status.h"
#include "sim/world/wake.h"

// Of two that land together the harder blow counts, whoever was spawned first.
static bool is_more_pressing(const World *world, const Acting *attack, const Danger *known) {
    if (!known->source.id || known->clock != world->clock) return true;
    if (attack->climax_at != known->lands_at) return attack->climax_at < known->lands_at;
    return rules_of(world, attack)->hit.destabilization >
           rules_of(world, acting_at(world, known->source.slot))->hit.destabilization;
}

static void notice(World *world, int attacker, Contact *contact) {
    const Acting *attack = acting_at(world, attacker);
    int slot = contact->victim.slot;
    Danger *danger = &acting_at(world, slot)->danger;
    if (is_more_pressing(world, attack, danger))
        *danger = (Danger){agent_ref(world, attacker), attack->climax_at, world->clock};
    if (contact->noticed) return;
    contact->noticed = true;
    mind_wake(world, slot, WAKE_DANGER);
    Event *event = world_emit(world, EVENT_DANGER, slot);
    event->source = agent_ref(world, attacker);
    event->action = attack->action;
    event->amount = seconds_from_ticks(attack->climax_at - world->clock);
}

static void warn_contacts(World *world, int attacker) {
    const AgentLists *lists = lists_at(world, attacker);
    for (int i = 0; i < lists->contacts.count; i++) {
        Contact *contact = &lists->contacts.items[i];
        if (contact->last_covered != world->tick || !agent_lives(world, contact->victim))
            contact->noticed = false;
        else if (!agent_has_in_view(world, contact->victim.slot, disc_at(world, attacker)->position))
            contact->first_covered = world->clock;
        else if (world->clock - contact->first_covered >= mind_at(world, contact->victim.slot)->notice_delay)
            notice(world, attacker, contact);
    }
}

void danger_notice(World *world) {
    for (int i = 0; i < world->scratch.attackers.count; i++)
        if (agent_phase(world, world->scratch.attackers.items[i]) == PHASE_STARTUP)
            warn_contacts(world, world->scratch.attackers.items[i]);
}

const Danger *danger_of(const World *world, int slot) {
    const Danger *danger = &acting_at(world, slot)->danger;
    if (danger->clock != world->clock || !agent_at(world, slot)->alive || !agent_lives(world, danger->source))
        return NULL;
    // An action begun since has no contacts yet.
    int source = danger->source.slot;
    bool same_attack =
        agent_phase(world, source) == PHASE_STARTUP && lists_at(world, source)->contacts.count > 0;
    return same_attack ? danger : NULL;
}
