#include "sim/combat/hits.h"

#include "map/walls.h"
#include "sim/actions.h"
#include "sim/body/limbs.h"
#include "sim/combat/blows.h"
#include "sim/combat/hitbox.h"
#include "sim/combat/projectiles.h"
#include "sim/hazards.h"
#include "sim/tempo.h"
#include "sim/world/status.h"

static bool is_host_judged(const World *world, const Attack *attack) {
    return agent_exists(world, attack->source) && agent_at(world, attack->source.slot)->host_judged;
}

static Strike strike(World *world, const Attack *attack, Contact *contact) {
    const HitSpec *hit = attack->hit;
    bool is_spent = contact->struck && (hit->every == 0 || world->tick - contact->struck_at < hit->every);
    if (is_spent) return STRIKE_SPENT;
    if (!blow_can_land(world, contact->victim.slot, hit)) return STRIKE_EVADED;
    contact->struck = true;
    contact->struck_at = (uint32_t)world->tick;
    blow_gather(world, attack, contact->victim.slot);
    return STRIKE_FELL;
}

static void threaten(const World *world, Contact *contact) {
    if (contact->last_covered < 0) contact->first_covered = world->tick;
    contact->last_covered = world->tick;
}

static void count_dodges(World *world, const Attack *attack) {
    const Contacts *contacts = attack->contacts;
    for (int i = 0; i < contacts->count; i++)
        if (!contacts->items[i].struck && contacts->items[i].last_covered >= 0)
            blow_dodged(world, attack, contacts->items[i].victim);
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

static void sweep_hitbox(World *world, const Attack *attack) {
    const IntList *victims = hitbox_victims(world, attack);
    if (!attack->hazard) aim_limb(world, attack->source.slot, victims);
    int cursor = 0;
    for (int i = 0; i < victims->count; i++) {
        Contact *contact = attack_contact(attack, agent_ref(world, victims->items[i]), &cursor);
        if (world->tick >= attack->climax_at && !is_host_judged(world, attack))
            strike(world, attack, contact);
        else if (world->tick < attack->climax_at && !attack->hit->helps)
            threaten(world, contact);
    }
    // Of an attack that strikes again and again, only the first blow can be dodged.
    Tick over = attack->hit->every > 0 ? attack->climax_at + attack->hit->every : INT64_MAX;
    if (world->tick + 1 == (over < attack->recovery_at ? over : attack->recovery_at))
        count_dodges(world, attack);
}

// The lane of a led shot lies where its target is going, so that one is warned though it is not yet in it.
static void threaten_led_target(const World *world, const Attack *attack) {
    if (!agent_lives(world, attack->target) || !attack_endangers(world, attack, attack->target.slot)) return;
    const Disc *disc = disc_at(world, attack->target.slot);
    Vec2 spot = acting_at(world, attack->source.slot)->spot;
    if (vec_distance(attack->from, spot) - disc->radius <= attack->hit->reach &&
        walls_can_see(world->map, attack->from, spot))
        threaten(world, attack_contact(attack, attack->target, &(int){0}));
}

// Its target if the danger box has covered that, and otherwise the first that it has. NULL for nobody.
static const Contact *most_threatened(const Attack *attack) {
    const Contact *threatened = NULL;
    for (int i = 0; i < attack->contacts->count; i++) {
        const Contact *contact = &attack->contacts->items[i];
        if (contact->last_covered >= 0 && (!threatened || contact->victim.id == attack->target.id))
            threatened = contact;
    }
    return threatened;
}

// Leaving the danger box dodges only the first volley of a burst.
static void shoot(World *world, const Attack *attack) {
    Tick since = world->tick - attack->climax_at;
    if (since == 0 || (attack->hit->every > 0 && since % attack->hit->every == 0))
        projectiles_launch(world, attack, since == 0 ? most_threatened(attack) : NULL);
}

static void carry_on(World *world, const Attack *attack) {
    bool is_starting_up = world->tick < attack->climax_at;
    if (is_starting_up || attack->hit->shot.speed == 0)
        sweep_hitbox(world, attack);
    else if (!is_host_judged(world, attack))
        shoot(world, attack);
    if (is_starting_up && attack->hit->shot.lead > 0) threaten_led_target(world, attack);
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
        Attack attack = attack_of(world, slot);
        if (!attack.hit->at_target) carry_on(world, &attack);
    }
    for (int i = 0; i < world->hazards.count; i++) {
        Attack attack = attack_of_hazard(&world->hazards.items[i]);
        bool is_held = world->hazards.items[i].is_tied && agent_is_stalled(world, attack.source.slot);
        if (world->tick < (is_held ? attack.climax_at : attack.recovery_at)) carry_on(world, &attack);
    }
}

void hits_conclude(World *world, int slot) {
    Hazard *tied = hazard_tied_to(world, slot);
    Attack attack = tied ? attack_of_hazard(tied) : attack_of(world, slot);
    attack.recovery_at = world->tick + 1;
    if (tied || !attack.hit->at_target) carry_on(world, &attack);
    blows_apply(world);
}

Strike hits_report(World *world, int attacker, int victim, int action) {
    Hazard *tied = hazard_tied_to(world, attacker);
    bool is_running = acting_at(world, attacker)->action == action;
    Attack attack = is_running && tied ? attack_of_hazard(tied) : attack_of(world, attacker);
    HitSpec hit = action_hit_by(world, attacker, action);
    Contact fresh = {.victim = agent_ref(world, victim)};
    if (!is_running) {
        // As from a hazard: the attacker's body has no part in it any more.
        attack.hazard = UINT32_MAX;
        attack.action = action;
        attack.hit = &hit;
    }
    Strike result =
        strike(world, &attack, is_running ? attack_contact(&attack, fresh.victim, &(int){0}) : &fresh);
    if (result == STRIKE_FELL) blows_apply(world);
    return result;
}
