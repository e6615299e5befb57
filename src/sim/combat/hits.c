#include "sim/combat/hits.h"

#include "sim/body/limbs.h"
#include "sim/combat/blows.h"
#include "sim/combat/hitbox.h"
#include "sim/combat/projectiles.h"
#include "sim/world/status.h"

// Contacts stay in id order. Victims come in that order too, so `cursor` only ever moves forward.
static Contact *contact_with(AgentLists *lists, AgentRef victim, int *cursor) {
    while (*cursor < lists->contacts.count && lists->contacts.items[*cursor].victim.id < victim.id)
        ++*cursor;
    if (*cursor == lists->contacts.count || lists->contacts.items[*cursor].victim.id != victim.id) {
        int later = LIST_PUSH(lists->contacts, (Contact){0}) - *cursor;
        Contact *place = &lists->contacts.items[*cursor];
        memmove(place + 1, place, (size_t)later * sizeof *place);
        *place = (Contact){.victim = victim, .first_covered = -1, .last_covered = -1};
    }
    return &lists->contacts.items[*cursor];
}

static void strike(World *world, int slot, Contact *contact) {
    const Acting *acting = acting_at(world, slot);
    if (contact->struck || !blow_can_land(world, contact->victim.slot, &rules_of(world, acting)->hit)) return;
    contact->struck = true;
    blow_gather(world, slot, contact->victim.slot, acting->action, &rules_of(world, acting)->hit,
                disc_at(world, slot)->position);
}

static void threaten(const World *world, Contact *contact) {
    if (contact->last_covered < 0) contact->first_covered = world->tick;
    contact->last_covered = world->tick;
}

static void count_dodges(World *world, int slot) {
    const AgentLists *lists = lists_at(world, slot);
    for (int i = 0; i < lists->contacts.count; i++)
        if (!lists->contacts.items[i].struck && lists->contacts.items[i].last_covered >= 0)
            blow_dodged(world, slot, lists->contacts.items[i].victim, acting_at(world, slot)->action);
}

// At its target if that is covered, and otherwise at whoever is. Once the blow has fallen it stays there.
static void aim_limb(World *world, int slot, const IntList *victims) {
    const Acting *acting = acting_at(world, slot);
    if (!limb_of(world, slot) || victims->count == 0 ||
        (acting->limb_aimed && world->tick > acting->climax_at))
        return;
    int chosen = victims->items[0];
    for (int i = 0; i < victims->count; i++)
        if (agent_at(world, victims->items[i])->id == acting->target.id) chosen = victims->items[i];
    limb_aim(world, slot, chosen);
}

static void sweep_hitbox(World *world, int slot, Phase phase) {
    const IntList *victims = hitbox_victims(world, slot);
    aim_limb(world, slot, victims);
    int cursor = 0;
    for (int i = 0; i < victims->count; i++) {
        Contact *contact = contact_with(lists_at(world, slot), agent_ref(world, victims->items[i]), &cursor);
        if (phase == PHASE_STARTUP)
            threaten(world, contact);
        else
            strike(world, slot, contact);
    }
    if (phase == PHASE_CLIMAX && world->tick + 1 == acting_at(world, slot)->recovery_at)
        count_dodges(world, slot);
}

static void shoot(World *world, int slot) {
    const AgentLists *lists = lists_at(world, slot);
    AgentRef threatened = {0};
    for (int i = 0; i < lists->contacts.count; i++)
        if (i == 0 || lists->contacts.items[i].victim.id == acting_at(world, slot)->target.id)
            threatened = lists->contacts.items[i].victim;
    projectile_launch(world, slot, threatened);
}

// Who is attacking is a coin toss, so they are listed first, without a branch.
static const IntList *list_attackers(World *world) {
    Scratch *scratch = &world->scratch;
    LIST_RESERVE(scratch->attackers, scratch->attended.count);
    int count = 0;
    for (int i = 0; i < scratch->attended.count; i++) {
        int slot = scratch->attackers.items[count] = scratch->attended.items[i];
        const Acting *acting = acting_at(world, slot);
        count += (acting->action != NO_ACTION) & rules_of(world, acting)->hits &
                 (world->clock < acting->recovery_at);
    }
    scratch->attackers.count = count;
    return &scratch->attackers;
}

void hits_gather(World *world) {
    const IntList *attackers = list_attackers(world);
    for (int i = 0; i < attackers->count; i++) {
        int slot = attackers->items[i], coming = attackers->items[int_min(i + 2, attackers->count - 1)];
        __builtin_prefetch(lists_at(world, coming)->contacts.items);
        __builtin_prefetch(agent_at(world, coming));
        __builtin_prefetch(disc_at(world, coming));
        __builtin_prefetch(acting_at(world, coming));
        const Acting *acting = acting_at(world, slot);
        Phase phase = agent_phase(world, slot);
        if (phase == PHASE_STARTUP || rules_of(world, acting)->hit.shot_speed == 0)
            sweep_hitbox(world, slot, phase);
        else if (world->tick == acting->climax_at)
            shoot(world, slot);
    }
}
