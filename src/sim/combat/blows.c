#include "sim/combat/blows.h"

#include "sim/actions.h"
#include "sim/agents.h"
#include "sim/body/limbs.h"
#include "sim/health.h"
#include "sim/meters.h"
#include "sim/witnesses.h"
#include "sim/world/cruise.h"
#include "sim/world/sleepers.h"
#include "sim/world/wake.h"

bool blow_can_land(const World *world, int victim, const HitSpec *hit) {
    const PhaseRules *rules = phase_rules(world, victim);
    return !(rules && rules->invulnerable && !hit->helps) && disc_at(world, victim)->height < hit->height;
}

// A parry turns any blow that can be blocked at all. After its moment, the guard holds only against those it
// is strong enough for.
static EventKind meet_guard(const World *world, int victim, const HitSpec *hit, Vec2 from) {
    const Acting *acting = acting_at(world, victim);
    const GuardSpec *guard = &rules_of(world, acting)->guard;
    if (agent_phase(world, victim) != PHASE_CLIMAX || !rules_of(world, acting)->guards || hit->unblockable ||
        hit->helps)
        return EVENT_HIT;
    if (!arc_holds(guard->arc, agent_at(world, victim)->heading,
                   vec_sub(from, disc_at(world, victim)->position)))
        return EVENT_HIT;
    if (world->clock - acting->climax_at < guard->parry) return EVENT_PARRY;
    return hit->destabilization <= guard->strength ? EVENT_BLOCK : EVENT_HIT;
}

void blow_gather(World *world, const Attack *attack, int victim) {
    const HitSpec *hit = attack->hit;
    const GuardSpec guard = rules_of(world, acting_at(world, victim))->guard;
    const PhaseRules *rules = phase_rules(world, victim);
    double resilience = robot_at(world, victim)->resilience + modifiers_at(world, victim)->resilience;
    Blow blow = {.attacker = attack->source,
                 .victim = agent_ref(world, victim),
                 .team = attack->team,
                 .action = attack->action,
                 .is_in_person = !attack->hazard && hit->shot.speed == 0,
                 .hit = *hit,
                 .from = attack->from,
                 .heading = attack->heading,
                 .outcome = meet_guard(world, victim, hit, attack->from),
                 .excess = hit->destabilization - resilience - (rules ? rules->resilience : 0),
                 .parry_stun = guard.parry_stun,
                 .guard = acting_at(world, victim)->action,
                 .warning = (int)(world->clock - attack->started_at)};
    if (blow.outcome != EVENT_HIT)
        blow.hit.damage *= blow.outcome == EVENT_BLOCK ? guard.leak : world->rules.parry_leak;
    int striker = blow.is_in_person && limb_of(world, attack->source.slot) ? attack->source.slot : -1;
    if (blow.outcome == EVENT_HIT && (hit->force > 0 || striker >= 0)) {
        Impact impact = limb_impact(world, striker, victim, hit, attack->from);
        limb_jolt(world, victim, impact);
        blow.force = impact.force;
    }
    LIST_PUSH(world->scratch.blows, blow);
}

void blow_dodged(World *world, const Attack *attack, AgentRef victim) {
    if (!agent_lives(world, victim) || !attack_endangers(world, attack, victim.slot)) return;
    Event *event = world_emit(world, EVENT_DODGE, victim.slot);
    event->source = attack->source;
    event->action = attack->action;
    if (team_at(world, victim.slot)) team_at(world, victim.slot)->dodges++;
}

bool blow_credit(World *world, int victim, AgentRef source, int team, double damage) {
    if (source.id && source.id != agent_at(world, victim)->id) agent_at(world, victim)->attacker = source;
    mind_wake(world, victim, WAKE_HIT);
    bool is_friendly = relation_between(world, team, agent_at(world, victim)->team) == RELATION_ALLY;
    if (is_friendly)
        team_of(world, team)->friendly_damage += damage;
    else if (team != NO_TEAM)
        team_of(world, team)->damage += damage;
    return is_friendly;
}

// A shot comes along its flight, and a shell from whoever lobbed it. A fire comes from nowhere.
static Vec2 way_to_source(const World *world, const Blow *blow) {
    Vec2 at = disc_at(world, blow->victim.slot)->position, from = at;
    if (blow->is_in_person || blow->hit.shot.speed > 0)
        from = blow->from;
    else if (blow->hit.at_target && agent_exists(world, blow->attacker))
        from = disc_at(world, blow->attacker.slot)->position;
    return vec_unit(vec_sub(from, at), vec(0, 0));
}

static void wound(World *world, const Blow *blow) {
    bool landed = blow->outcome == EVENT_HIT;
    int victim = blow->victim.slot;
    agent_damage(world, victim, blow->hit.damage);
    bool is_friendly =
        blow->hit.helps || blow_credit(world, victim, blow->attacker, blow->team, blow->hit.damage);
    if (!is_friendly) witnesses_tell(world, victim, blow->team, way_to_source(world, blow));
    Event *event = world_emit(world, blow->outcome,
                              !landed             ? victim
                              : blow->attacker.id ? blow->attacker.slot
                                                  : -1);
    event->source = blow->attacker;
    event->target = landed ? blow->victim : (AgentRef){0};
    event->action = blow->action;
    event->amount = blow->hit.damage;
    event->force = blow->force;
    event->warning = blow->warning;
    int robot = blow->attacker.id ? agent_at(world, blow->attacker.slot)->robot : NO_ROBOT;
    event->harm = harm_to(world, victim, robot, blow->team);
    if (blow->team != NO_TEAM && !is_friendly) team_of(world, blow->team)->hits += landed;
    const ActionSpec *specs = world->action_specs.items;
    if (blow->outcome != EVENT_PARRY)
        meters_drain(world, victim, landed ? &specs[blow->action].drain : &specs[blow->guard].block_cost,
                     blow->attacker);
}

static void knock_back(World *world, const Blow *blow, Tick stun) {
    const Rules *rules = &world->rules;
    const Disc *disc = disc_at(world, blow->victim.slot);
    double by_excess =
        blow->excess * rules->knockback_per_excess * rules->knockback_mass * disc->inverse_mass;
    double metres = blow->hit.knockback >= 0 ? blow->hit.knockback : by_excess;
    if (metres <= 0) return;
    Vec2 away = vec_unit(vec_sub(disc->position, blow->from), blow->heading);
    Acting *acting = acting_at(world, blow->victim.slot);
    acting->knockback = vec_along(acting->knockback, away, metres);
    // The slide is over by the time the stun is.
    Tick ticks = stun > 0 && stun < rules->knockback_ticks ? stun : rules->knockback_ticks;
    if (ticks > acting->knockback_ticks) acting->knockback_ticks = (int32_t)ticks;
}

void blow_stagger(World *world, int slot, AgentRef source, int action, Tick stun) {
    Event *event = world_emit(world, EVENT_STAGGER, slot);
    event->source = source;
    event->action = action;
    event->amount = seconds_from_ticks(stun);
    action_end(world, slot, END_STAGGERED);
    sleepers_note_timer(world, slot);
    cruise_end(world, slot);
    Acting *acting = acting_at(world, slot);
    if (stun > 0 && world->clock + stun > acting->stunned_until) acting->stunned_until = world->clock + stun;
}

// Cuts a stun short where its run reaches the body's limit. Returns false in the respite that follows.
static bool limit_stun(World *world, int slot, Tick *stun) {
    Tick now = world->clock, limit = robot_at(world, slot)->stun_limit;
    if (limit < 0) return true;
    StunRun *run = &acting_at(world, slot)->stun_run;
    if (now >= run->over_at) run->began_at = (uint32_t)now;
    Tick left = run->began_at + limit - now;
    Tick over_at =
        now + (*stun < left ? *stun + world->rules.stun_run_gap : left + world->rules.stun_respite);
    if (over_at > run->over_at) run->over_at = (uint32_t)over_at;
    if (*stun > left) *stun = left;
    return left > 0;
}

static void unbalance(World *world, const Blow *blow) {
    double seconds = blow->hit.stun >= 0 ? blow->hit.stun : blow->excess * world->rules.stun_per_excess;
    Tick stun = ticks_from_seconds(greater(seconds + blow->hit.extra_stun, 0));
    if (!limit_stun(world, blow->victim.slot, &stun)) return;
    blow_stagger(world, blow->victim.slot, blow->attacker, blow->action, stun);
    knock_back(world, blow, stun);
}

static void settle(World *world, const Blow *blow) {
    bool is_finished = agent_is_finished(world, blow->victim.slot);
    if (is_finished && agent_at(world, blow->victim.slot)->alive && blow->hit.damage > 0)
        agent_kill(world, blow->victim.slot, blow->attacker, blow->action);
    if (blow->outcome == EVENT_HIT && !is_finished && blow->excess > 0 && !blow->hit.helps)
        unbalance(world, blow);
    bool is_parried = blow->outcome == EVENT_PARRY && blow->is_in_person;
    Tick stun = ticks_from_seconds(blow->parry_stun);
    if (is_parried && !agent_is_finished(world, blow->attacker.slot) &&
        limit_stun(world, blow->attacker.slot, &stun))
        blow_stagger(world, blow->attacker.slot, blow->victim, NO_ACTION, stun);
}

void blows_apply(World *world) {
    Blow *blows = world->scratch.blows.items;
    int count = world->scratch.blows.count;
    // The order decides only who is named as a killer, and spawn order must not.
    random_shuffle(world_stream(world), blows, count, sizeof *blows);
    for (int i = 0; i < count; i++)
        wound(world, &blows[i]);
    for (int i = 0; i < count; i++)
        settle(world, &blows[i]);
    world->scratch.blows.count = 0;
}
