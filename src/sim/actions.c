#include "sim/actions.h"

#include "sim/body/aiming.h"
#include "sim/body/springs.h"
#include "sim/body/turning.h"
#include "sim/hazards.h"
#include "sim/health.h"
#include "sim/meters.h"
#include "sim/world/cruise.h"
#include "sim/world/sleepers.h"
#include "sim/world/wake.h"

const char *const PHASE_NAMES[] = {"idle", "startup", "climax", "recovery", "stunned", NULL};
const char *const ORDER_RESULT_NAMES[] = {"ok",          "dead",        "stunned", "busy",   "cooldown",
                                          "unavailable", "unreachable", "cost",    "hazard", "range"};

Tick action_ticks_to_ready(const World *world, int slot, int action) {
    const Acting *acting = acting_at(world, slot);
    if (acting->action == action && rules_of(world, acting)->cooldown > 0)
        return agent_ticks_left(world, slot) + rules_of(world, acting)->cooldown;
    const AgentLists *lists = lists_at(world, slot);
    for (int i = 0; i < lists->cooldowns.count; i++) {
        const Cooldown *cooldown = &lists->cooldowns.items[i];
        if (cooldown->action == action && cooldown->ready_at > world->clock)
            return cooldown->ready_at - world->clock;
    }
    return 0;
}

OrderResult agent_can_obey(const World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    if (!agent_at(world, slot)->alive) return ORDER_DEAD;
    if (world->clock < acting->stunned_until) return ORDER_STUNNED;
    return acting->action == NO_ACTION || rules_of(world, acting)->interruptible ? ORDER_OK : ORDER_BUSY;
}

OrderResult agent_can_cut_in(const World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    OrderResult result = agent_can_obey(world, slot);
    Tick elapsed = world->clock - acting->started_at;
    bool in_window =
        elapsed >= rules_of(world, acting)->cancel_from && elapsed < rules_of(world, acting)->cancel_to;
    return result == ORDER_BUSY && in_window ? ORDER_OK : result;
}

static bool would_pin_down(const ActionRules *rules) {
    if (rules->walk_share > 0) return false;
    return rules->hits || !(rules->interruptible || rules->phases[0].moves || rules->phases[1].moves ||
                            rules->phases[2].moves);
}

static double distance_to_edge(const World *world, int slot, int target) {
    const Disc *other = disc_at(world, target);
    return greater(vec_distance(disc_at(world, slot)->position, other->position) - other->radius, 0);
}

static bool is_in_range(const World *world, int slot, const ActionSpec *spec, double distance,
                        bool closing_in) {
    return distance >= spec->range_min &&
           (closing_in || distance <= spec->range_max * modifiers_at(world, slot)->reach);
}

bool action_has_in_range(const World *world, int slot, int action, Vec2 point) {
    static const double ROUNDING = 1e-9; // so that a point that was moved to the edge of the range counts
    const ActionSpec *spec = &world->action_specs.items[action];
    double distance = vec_distance(disc_at(world, slot)->position, point);
    return is_in_range(world, slot, spec, distance - ROUNDING, false) ||
           is_in_range(world, slot, spec, distance + ROUNDING, false);
}

OrderResult action_veto(const World *world, int slot, int action, AgentRef target, bool closing_in) {
    const ActionSpec *spec = &world->action_specs.items[action];
    if (action_ticks_to_ready(world, slot, action) > 0) return ORDER_COOLDOWN;
    if (spec->cost.count > 0 && !meters_suffice(world, slot, &spec->cost)) return ORDER_COST;
    if (agent_is_escaping(world, slot) && would_pin_down(&spec->rules)) return ORDER_HAZARD;
    if (!target.id) return ORDER_OK;
    return is_in_range(world, slot, spec, distance_to_edge(world, slot, target.slot), closing_in)
               ? ORDER_OK
               : ORDER_RANGE;
}

OrderResult action_can_start(const World *world, int slot, int action, AgentRef target) {
    if (target.id && !agent_lives(world, target)) return ORDER_DEAD;
    if (action == NO_ACTION) return action_lets_walk(world, slot) ? ORDER_OK : agent_can_obey(world, slot);
    OrderResult result = agent_can_cut_in(world, slot);
    return result == ORDER_OK ? action_veto(world, slot, action, target, false) : result;
}

// An attack that lands where its target stands is bound only by its range.
double action_reach(const World *world, int slot, int action) {
    const ActionSpec *spec = &world->action_specs.items[action];
    if (!spec->rules.hits) return -1;
    double reach = spec->rules.hit.at_target ? INFINITY : spec->rules.hit.reach;
    return lesser(reach, spec->range_max) * modifiers_at(world, slot)->reach;
}

bool action_can_hit(const World *world, int slot, int action, int target) {
    double distance = distance_to_edge(world, slot, target);
    return distance >= world->action_specs.items[action].range_min &&
           distance <= action_reach(world, slot, action);
}

static Event *emit_for_action(World *world, EventKind kind, int slot) {
    Event *event = world_emit(world, kind, slot);
    event->action = acting_at(world, slot)->action;
    event->target = acting_at(world, slot)->target;
    return event;
}

static void tell_phase(World *world, int slot, Phase phase) {
    Event *event = world_tell(world, EVENT_ACTION_PHASE, slot);
    event->action = acting_at(world, slot)->action;
    event->target = acting_at(world, slot)->target;
    event->phase = phase;
}

// If one begins now. A phase that takes no time is passed over.
static void tell_new_phase(World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    if (world->clock >= acting->free_at)
        tell_phase(world, slot, PHASE_IDLE);
    else if (world->clock == acting->climax_at || world->clock == acting->recovery_at ||
             world->clock == acting->started_at)
        tell_phase(world, slot, agent_phase(world, slot));
}

static void set_timetable(Acting *acting, const ActionRules *rules, Tick now) {
    acting->started_at = (int32_t)now;
    bool needs_a_tick = rules->climax == 0 && (rules->hits || rules->startup + rules->recovery == 0);
    acting->climax_at = now + rules->startup + acting->held;
    acting->recovery_at = acting->climax_at + (needs_a_tick ? 1 : rules->climax);
    acting->free_at = acting->recovery_at + rules->recovery;
}

// Most actions run by their definition's rules. This gives the agent a copy to change.
static ActionRules *own_rules(World *world, Acting *acting) {
    if (acting->own_rules == 0) acting->own_rules = LIST_PUSH(world->rule_sets, (ActionRules){0});
    ActionRules *own = &world->rule_sets.items[acting->own_rules];
    if (acting->rules != acting->own_rules) *own = *rules_of(world, acting);
    acting->rules = acting->own_rules;
    return own;
}

void action_set_rules(World *world, int slot, const ActionRules *rules) {
    *own_rules(world, acting_at(world, slot)) = *rules;
}

void actions_redefine(World *world, int action, const ActionRules *rules) {
    Tick saved = world->action_specs.items[action].rules.cooldown - rules->cooldown;
    for (int i = 0; i < world->roster.count; i++) {
        int slot = world->roster.items[i];
        Acting *acting = acting_at(world, slot);
        ActionRules *own = acting->action == action ? own_rules(world, acting) : NULL;
        if (own && own->cooldown > rules->cooldown) own->cooldown = rules->cooldown;
        for (int each = 0; saved > 0 && each < lists_at(world, slot)->cooldowns.count; each++) {
            Cooldown *cooldown = &lists_at(world, slot)->cooldowns.items[each];
            if (cooldown->action == action) cooldown->ready_at -= saved;
        }
    }
}

static bool changes_actions(const Modifiers *modifiers) {
    return modifiers->duration != 1 || modifiers->damage != 1 || modifiers->reach != 1 ||
           modifiers->destabilization != 0 || modifiers->stun != 0;
}

// A burst that is hastened or slowed keeps its number of shots, however its ticks are rounded.
static void pace_burst(ActionRules *rules, Tick old_climax, double factor) {
    Tick shots = (old_climax + rules->hit.every - 1) / rules->hit.every;
    double least = shots > 0 ? ceil((double)rules->climax / (double)shots) : 1;
    double most = shots > 1 ? floor((double)(rules->climax - 1) / (double)(shots - 1)) : INFINITY;
    rules->hit.every =
        (uint32_t)greater(lesser(floor(rules->hit.every * factor + 0.5), most), greater(least, 1));
}

static void apply_modifiers(ActionRules *rules, const Modifiers *modifiers) {
    Tick climax = rules->climax;
    Tick *const spans[] = {&rules->startup,   &rules->climax,      &rules->recovery, &rules->cancel_from,
                           &rules->cancel_to, &rules->guard.parry, &rules->hold};
    for (int i = 0; i < COUNT_OF(spans); i++)
        *spans[i] = (Tick)floor((double)*spans[i] * modifiers->duration + 0.5);
    if (rules->hit.shot.speed > 0 && rules->hit.every > 0) pace_burst(rules, climax, modifiers->duration);
    rules->hit.damage *= modifiers->damage;
    rules->hit.reach *= modifiers->reach;
    rules->hit.destabilization += modifiers->destabilization;
    rules->hit.extra_stun = modifiers->stun;
}

HitSpec action_hit_by(const World *world, int slot, int action) {
    ActionRules rules = world->action_specs.items[action].rules;
    apply_modifiers(&rules, modifiers_at(world, slot));
    return rules.hit;
}

// Slows each move that would otherwise carry the agent nearer to where its target stands now than it may go.
static void shorten_moves(World *world, int slot) {
    Acting *acting = acting_at(world, slot);
    const Disc *own = disc_at(world, slot), *other = disc_at(world, acting->target.slot);
    const Tick spans[] = {rules_of(world, acting)->startup, acting->recovery_at - acting->climax_at,
                          rules_of(world, acting)->recovery};
    double gap = vec_distance(own->position, other->position) - own->radius - other->radius;
    for (int i = 0; i < ACTION_PHASES; i++) {
        if (!rules_of(world, acting)->phases[i].moves ||
            rules_of(world, acting)->phases[i].move.stop_short < 0)
            continue;
        MoveSpec *move = &own_rules(world, acting)->phases[i].move;
        double speed = move->speed < 0 ? robot_at(world, slot)->speed : move->speed;
        double full = speed * overlays_at(world, slot)->own_speed * seconds_from_ticks(spans[i]);
        double allowed = clamp(gap - move->stop_short, 0, full);
        if (allowed < full) move->speed = speed * allowed / full;
        gap -= allowed;
    }
}

static void begin_poses(World *world, int slot) {
    Acting *acting = acting_at(world, slot);
    const ActionSpec *spec = &world->action_specs.items[acting->action];
    acting->limb_aimed = false;
    if (!span_is_empty(spec->limb.keys)) {
        Random chance = agent_chance(world, slot, world->tick);
        acting->limb_draw = random_unit(&chance);
    }
    if (!span_is_empty(spec->head)) springs_jolt(world, slot, 0, 0);
}

static uint32_t draw_hold(World *world, int slot, Tick most) {
    if (most == 0) return 0;
    // A limb takes the first of this tick's numbers.
    Random chance = agent_chance(world, slot, -world->tick - 1);
    return (uint32_t)random_up_to(&chance, (uint64_t)most);
}

// If it is aimed nowhere, it lies where the agent stands.
Hazard *action_lay_hazard(World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    const Agent *agent = agent_at(world, slot);
    Hazard hazard = {.source = agent_ref(world, slot),
                     .target = acting->target,
                     .team = agent->team,
                     .action = acting->action,
                     .is_tied = true,
                     .at = isnan(acting->spot.x) ? disc_at(world, slot)->position : acting->spot,
                     .heading = agent->aim};
    Hazard *laid = hazard_start(world, hazard, rules_of(world, acting), acting->held);
    if (world_has_audience(world, EVENT_HAZARD_START)) hazard_tell(world, laid, EVENT_HAZARD_START);
    return laid;
}

static void take_aim(World *world, int slot, const Vec2 *point) {
    Acting *acting = acting_at(world, slot);
    acting->spot = vec(NAN, NAN);
    if (!point && !acting->target.id) return;
    acting->spot = point ? *point
                         : aim_spot(world, slot, acting->target.slot, &rules_of(world, acting)->hit,
                                    acting->climax_at - world->clock);
    agent_turn_to(world, slot, vec_sub(acting->spot, disc_at(world, slot)->position));
}

static void begin_climax(World *world, int slot) {
    emit_for_action(world, EVENT_CLIMAX, slot);
    const ActionSpec *spec = &world->action_specs.items[acting_at(world, slot)->action];
    if (spec->restores.count > 0) meters_fill(world, slot, &spec->restores);
    if (spec->heals > 0) agent_heal(world, slot, spec->heals);
}

void action_start(World *world, int slot, int action, AgentRef target, const Vec2 *point) {
    action_end(world, slot, END_REPLACED);
    cruise_end(world, slot);
    mind_forget(world, slot, WAKE_ACTION_END);
    Acting *acting = acting_at(world, slot);
    acting->action = action;
    mind_at(world, slot)->busy_until = 0;
    acting->rules = world->rules_of_action.items[action];
    acting->target = target;
    if (!rules_of(world, acting)->walks) steering_stop(world, slot);
    const Modifiers *modifiers = modifiers_at(world, slot);
    if (changes_actions(modifiers)) apply_modifiers(own_rules(world, acting), modifiers);
    acting->feints_at = 0;
    acting->held = draw_hold(world, slot, rules_of(world, acting)->hold);
    set_timetable(acting, rules_of(world, acting), world->clock);
    if (target.id) shorten_moves(world, slot);
    begin_poses(world, slot);
    take_aim(world, slot, point);
    emit_for_action(world, EVENT_ACTION, slot);
    if (world_has_audience(world, EVENT_ACTION_PHASE)) tell_new_phase(world, slot);
    if (rules_of(world, acting)->hit.at_target) action_lay_hazard(world, slot);
    sleepers_note_timer(world, slot);
    const Amounts *cost = &world->action_specs.items[action].cost;
    if (cost->count > 0) meters_drain(world, slot, cost, (AgentRef){0});
    if (acting->climax_at == world->clock) begin_climax(world, slot);
}

void action_end_climax_in(World *world, int slot, Tick ticks) {
    Acting *acting = acting_at(world, slot);
    if (agent_phase(world, slot) != PHASE_CLIMAX) return;
    acting->free_at += world->clock + ticks - acting->recovery_at;
    acting->recovery_at = world->clock + ticks;
}

void action_feint(World *world, int slot, Tick ticks) {
    Acting *acting = acting_at(world, slot);
    Tick at = world->clock + (ticks > 0 ? ticks : 1);
    acting->feints_at = (uint32_t)(at < acting->climax_at ? at : acting->climax_at);
}

static void start_cooldown(World *world, int slot, Cooldown started) {
    AgentLists *lists = lists_at(world, slot);
    int kept = 0;
    for (int i = 0; i < lists->cooldowns.count; i++)
        if (lists->cooldowns.items[i].ready_at > world->clock)
            lists->cooldowns.items[kept++] = lists->cooldowns.items[i];
    lists->cooldowns.count = kept;
    LIST_PUSH(lists->cooldowns, started);
}

void action_end(World *world, int slot, EndReason reason) {
    Acting *acting = acting_at(world, slot);
    if (acting->action == NO_ACTION) return;
    if (reason != END_FINISHED) emit_for_action(world, EVENT_CANCEL, slot)->reason = reason;
    emit_for_action(world, EVENT_END, slot)->reason = reason;
    if (rules_of(world, acting)->cooldown > 0)
        start_cooldown(world, slot,
                       (Cooldown){acting->action, world->clock + rules_of(world, acting)->cooldown});
    if (rules_of(world, acting)->hit.at_target) hazard_cut_short(world, hazard_tied_to(world, slot));
    acting->action = NO_ACTION;
    mind_at(world, slot)->busy_until = 0;
    lists_at(world, slot)->contacts.count = 0;
    // Unless the legs were free, only an approach can be steering, and it lasts as long as its move.
    if (!rules_of(world, acting)->walks)
        steering_stop(world, slot);
    else if (reason == END_FINISHED)
        turning_follow_walk(world, slot);
    if (reason != END_REPLACED) mind_wake(world, slot, WAKE_ACTION_END);
}

void action_yield_to_legs(World *world, int slot) {
    if (!action_lets_walk(world, slot)) action_end(world, slot, END_REPLACED);
}

static inline void pass_moment(World *world, int slot, bool tells_phases) {
    const Acting *acting = acting_at(world, slot);
    if (world->clock == acting->feints_at && acting->feints_at > 0) {
        if (team_at(world, slot)) team_at(world, slot)->feints++;
        action_end(world, slot, END_CANCELLED);
        return;
    }
    if (world->clock < acting->climax_at) {
        if (rules_of(world, acting)->is_checked) emit_for_action(world, EVENT_CHECK, slot);
        return;
    }
    if (tells_phases) tell_new_phase(world, slot);
    if (world->clock == acting->climax_at) begin_climax(world, slot);
    if (world->clock >= acting->free_at) action_end(world, slot, END_FINISHED);
}

void action_catch_up(World *world, int slot) {
    pass_moment(world, slot, world_has_audience(world, EVENT_ACTION_PHASE));
}

void actions_advance(World *world) {
    bool tells_phases = world_has_audience(world, EVENT_ACTION_PHASE);
    for (int i = 0; i < world->scratch.attended.count; i++) {
        int slot = world->scratch.attended.items[i];
        const Acting *acting = acting_at(world, slot);
        if (world->clock == acting->stunned_until) mind_wake(world, slot, WAKE_STUN_END);
        if (world->clock < acting->stunned_until && team_at(world, slot)) team_at(world, slot)->stunned++;
        if (world->clock == mind_at(world, slot)->overlay_ends) world_emit(world, EVENT_OVERLAY_END, slot);
        if (acting->action != NO_ACTION) pass_moment(world, slot, tells_phases);
    }
}
