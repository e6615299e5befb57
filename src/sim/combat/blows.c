#include "sim/combat/blows.h"

#include "sim/actions.h"
#include "sim/agents.h"
#include "sim/body/limbs.h"
#include "sim/world/cruise.h"
#include "sim/world/wake.h"

bool blow_can_land(const World *world, int victim, const HitSpec *hit) {
    const PhaseRules *rules = phase_rules(world, victim);
    return !(rules && rules->invulnerable) && disc_at(world, victim)->height < hit->height;
}

// A parry turns any blow. After its moment, the guard holds only against those it is strong enough for.
static EventKind meet_guard(const World *world, int victim, const HitSpec *hit, Vec2 from) {
    const Acting *acting = acting_at(world, victim);
    const GuardSpec *guard = &rules_of(world, acting)->guard;
    if (agent_phase(world, victim) != PHASE_CLIMAX || !rules_of(world, acting)->guards) return EVENT_HIT;
    if (!arc_holds(guard->arc, agent_at(world, victim)->heading,
                   vec_sub(from, disc_at(world, victim)->position)))
        return EVENT_HIT;
    if (world->clock - acting->climax_at < guard->parry) return EVENT_PARRY;
    return hit->destabilization <= guard->strength ? EVENT_BLOCK : EVENT_HIT;
}

void blow_gather(World *world, int attacker, int victim, int action, const HitSpec *hit, Vec2 from) {
    const GuardSpec guard = rules_of(world, acting_at(world, victim))->guard;
    const PhaseRules *rules = phase_rules(world, victim);
    double resilience = robot_at(world, victim)->resilience + modifiers_at(world, victim)->resilience;
    Blow blow = {.attacker = agent_ref(world, attacker),
                 .victim = agent_ref(world, victim),
                 .action = action,
                 .hit = *hit,
                 .from = from,
                 .outcome = meet_guard(world, victim, hit, from),
                 .excess = hit->destabilization - resilience - (rules ? rules->resilience : 0),
                 .parry_stun = guard.parry_stun};
    if (blow.outcome != EVENT_HIT)
        blow.hit.damage *= blow.outcome == EVENT_BLOCK ? guard.leak : world->rules.parry_leak;
    if (blow.outcome == EVENT_HIT && (hit->force > 0 || limb_of(world, attacker))) {
        Impact impact = limb_impact(world, attacker, victim, hit, from);
        limb_jolt(world, victim, impact);
        blow.force = impact.force;
    }
    LIST_PUSH(world->scratch.blows, blow);
}

void blow_dodged(World *world, int attacker, AgentRef victim, int action) {
    if (!agent_lives(world, victim)) return;
    Event *event = world_emit(world, EVENT_DODGE, victim.slot);
    event->source = agent_ref(world, attacker);
    event->action = action;
    if (team_at(world, victim.slot)) team_at(world, victim.slot)->dodges++;
}

static void wound(World *world, const Blow *blow) {
    bool landed = blow->outcome == EVENT_HIT;
    agent_damage(world, blow->victim.slot, blow->hit.damage);
    agent_at(world, blow->victim.slot)->attacker = blow->attacker;
    mind_wake(world, blow->victim.slot, WAKE_HIT);
    Event *event = world_emit(world, blow->outcome, landed ? blow->attacker.slot : blow->victim.slot);
    event->source = blow->attacker;
    event->target = landed ? blow->victim : (AgentRef){0};
    event->action = blow->action;
    event->amount = blow->hit.damage;
    event->force = blow->force;
    Team *team = team_at(world, blow->attacker.slot);
    if (!team) return;
    team->hits += landed;
    team->damage += blow->hit.damage;
}

static void knock_back(World *world, const Blow *blow, Tick stun) {
    const Rules *rules = &world->rules;
    const Disc *disc = disc_at(world, blow->victim.slot);
    double by_excess =
        blow->excess * rules->knockback_per_excess * rules->knockback_mass * disc->inverse_mass;
    double metres = blow->hit.knockback >= 0 ? blow->hit.knockback : by_excess;
    if (metres <= 0) return;
    Vec2 away = vec_unit(vec_sub(disc->position, blow->from), agent_at(world, blow->attacker.slot)->heading);
    Acting *acting = acting_at(world, blow->victim.slot);
    acting->knockback = vec_along(acting->knockback, away, metres);
    // The slide is over by the time the stun is.
    Tick ticks = stun > 0 && stun < rules->knockback_ticks ? stun : rules->knockback_ticks;
    if (ticks > acting->knockback_ticks) acting->knockback_ticks = ticks;
}

static Tick stagger(World *world, int slot, AgentRef source, int action, double seconds) {
    Tick stun = ticks_from_seconds(greater(seconds, 0));
    Event *event = world_emit(world, EVENT_STAGGER, slot);
    event->source = source;
    event->action = action;
    event->amount = seconds_from_ticks(stun);
    action_end(world, slot, END_STAGGERED);
    cruise_end(world, slot);
    Acting *acting = acting_at(world, slot);
    if (stun > 0 && world->clock + stun > acting->stunned_until) acting->stunned_until = world->clock + stun;
    return stun;
}

static void settle(World *world, const Blow *blow) {
    const Agent *victim = agent_at(world, blow->victim.slot);
    const HitSpec *hit = &blow->hit;
    if (victim->health == 0 && victim->alive && hit->damage > 0)
        agent_kill(world, blow->victim.slot, blow->attacker, blow->action);
    if (blow->outcome == EVENT_HIT && victim->health > 0 && blow->excess > 0) {
        double seconds = hit->stun >= 0 ? hit->stun : blow->excess * world->rules.stun_per_excess;
        knock_back(
            world, blow,
            stagger(world, blow->victim.slot, blow->attacker, blow->action, seconds + hit->extra_stun));
    }
    if (blow->outcome == EVENT_PARRY && hit->shot_speed == 0 &&
        agent_at(world, blow->attacker.slot)->health > 0)
        stagger(world, blow->attacker.slot, blow->victim, NO_ACTION, blow->parry_stun);
}

void blows_apply(World *world) {
    Blow *blows = world->scratch.blows.items;
    int count = world->scratch.blows.count;
    // The order decides only who is named as a killer, and spawn order must not.
    random_shuffle(&world->random, blows, count, sizeof *blows);
    for (int i = 0; i < count; i++)
        wound(world, &blows[i]);
    for (int i = 0; i < count; i++)
        settle(world, &blows[i]);
    world->scratch.blows.count = 0;
}
