#include "sim/combat/danger.h"

#include "sim/body/turning.h"
#include "sim/hazards.h"
#include "sim/world/status.h"
#include "sim/world/wake.h"

static const HitSpec *hit_of(const World *world, const Danger *danger) {
    return danger->hazard ? &hazard_find(world, danger->hazard)->hit
                          : &rules_of(world, acting_at(world, danger->source.slot))->hit;
}

// Of two that land together the harder blow counts, whoever was spawned first.
static bool is_more_pressing(const World *world, const Attack *attack, const Danger *known) {
    if (known->clock != world->clock) return true;
    if (attack->expected_at != known->lands_at) return attack->expected_at < known->lands_at;
    return attack->hit->destabilization > hit_of(world, known)->destabilization;
}

static void notice(World *world, const Attack *attack, Contact *contact) {
    int slot = contact->victim.slot;
    Danger *danger = &acting_at(world, slot)->danger;
    if (is_more_pressing(world, attack, danger))
        *danger = (Danger){attack->source, attack->hazard, (uint32_t)world->clock, attack->expected_at};
    if (contact->noticed) return;
    contact->noticed = true;
    mind_wake(world, slot, WAKE_DANGER);
    Event *event = world_emit(world, EVENT_DANGER, slot);
    event->source = attack->source;
    event->action = attack->action;
    event->amount = seconds_from_ticks(danger_ticks_left(world, attack));
}

// A hazard lies underfoot, so it does not matter which way its victim looks.
static void warn_contacts(World *world, const Attack *attack) {
    for (int i = 0; i < attack->contacts->count; i++) {
        Contact *contact = &attack->contacts->items[i];
        if (contact->last_covered != world->tick || !agent_lives(world, contact->victim))
            contact->noticed = false;
        else if (!attack->hazard && !agent_has_in_view(world, contact->victim.slot, attack->from))
            contact->first_covered = world->clock;
        else if (world->clock - contact->first_covered >= mind_at(world, contact->victim.slot)->notice_delay)
            notice(world, attack, contact);
    }
}

void danger_notice(World *world) {
    for (int i = 0; i < world->scratch.attackers.count; i++) {
        int slot = world->scratch.attackers.items[i];
        if (agent_phase(world, slot) != PHASE_STARTUP || lists_at(world, slot)->contacts.count == 0) continue;
        Attack attack = attack_of(world, slot);
        warn_contacts(world, &attack);
    }
    for (int i = 0; i < world->hazards.count; i++) {
        Attack attack = attack_of_hazard(&world->hazards.items[i]);
        if (world->clock < attack.climax_at && world->clock < attack.recovery_at)
            warn_contacts(world, &attack);
    }
}

bool danger_of(const World *world, int slot, Attack *attack) {
    const Danger *danger = &acting_at(world, slot)->danger;
    if (danger->clock != world->clock || !agent_at(world, slot)->alive) return false;
    if (danger->hazard) {
        Hazard *hazard = hazard_find(world, danger->hazard);
        if (hazard) *attack = attack_of_hazard(hazard);
        return hazard && attack_endangers(world, attack, slot);
    }
    if (!agent_lives(world, danger->source)) return false;
    *attack = attack_of(world, danger->source.slot);
    // An action begun since has no contacts yet.
    return agent_phase(world, danger->source.slot) == PHASE_STARTUP && attack->contacts->count > 0 &&
           attack_endangers(world, attack, slot);
}
