#include "lab/runs/behaviour.h"

#include "base/lookup.h"
#include "lab/runs/harms.h"
#include "lab/runs/referee.h"
#include "script/catalogue.h"
#include "sim/agents.h"
#include "sim/steering/route.h"
#include "sim/steering/steering.h"
#include "sim/steering/traffic.h"
#include "sim/world/sides.h"

enum { LOOK_TICKS = 15 }; // between looks at an agent; odd, so that steady alternation shows
enum { LOOKS_KEPT = 4 };  // for each agent

static const double NEARER = 2; // metres; coming this much nearer to an enemy is progress
static const double DETOUR = 4; // metres; so is going this far round walls, to new ground

// What is remembered of the agent in a slot.
typedef struct {
    uint32_t id;
    unsigned troubles;     // a bit for each kind that it has been counted for
    Vec2 seen[LOOKS_KEPT]; // at the last few looks, the latest first
    Vec2 held_at;
    int64_t held_looks, free_looks;
    Tick held_since;
    AgentRef target, former_target;
    int returns;
    Tick switched_at, flipping_since;
    Tick waiting_since;
    int64_t attacks_suffered, target_suffered; // the second as it stood when the wait began
    Tick traded_at, struck_at; // when it last exchanged a blow that told, and when anyone's told on it
    Tick fought_at;            // when it last did that or made other progress
    double nearest;            // to an enemy, since then
    Vec2 progress_at;
} Trail;

// An observation by the core's numbers.
typedef struct {
    ObservedKind kind;
    int robot, subject;
    int64_t count;
    uint32_t agent;
    Tick tick;
} Counter;

struct Observer {
    Troubles troubles; // at the latest look
    LIST(Trail) trails;
    LIST(Counter) counters;
    Lookup places;
    Lookup visits;       // by agent and square of ground: the last look at which it made progress there
    Lookup flows;        // by square of ground: the last look at which someone walked freely there
    bool has_seen_queue; // until then, `flows` is not kept
    Harms harms;
    Referee referee;
};

static uint64_t key_of(ObservedKind kind, int robot, int subject) {
    return hash_int(hash_int(hash_int(0, kind), robot), subject);
}

static Counter *counter_of(Observer *observer, ObservedKind kind, int robot, int subject) {
    int *place = lookup_place(&observer->places, key_of(kind, robot, subject));
    if (*place < 0)
        *place = LIST_PUSH(observer->counters, (Counter){.kind = kind, .robot = robot, .subject = subject});
    return &observer->counters.items[*place];
}

static Trail *trail_of(Observer *observer, const World *world, int slot) {
    Trail *trail = &observer->trails.items[slot];
    uint32_t id = agent_at(world, slot)->id;
    if (trail->id == id) return trail;
    *trail = (Trail){.id = id, .fought_at = world->tick, .nearest = INFINITY};
    for (int i = 0; i < LOOKS_KEPT; i++)
        trail->seen[i] = disc_at(world, slot)->position;
    return trail;
}

static void note_trouble(Observer *observer, const World *world, int slot, ObservedKind kind, Tick since) {
    Trail *trail = trail_of(observer, world, slot);
    LIST_PUSH(observer->troubles, (Trouble){OBSERVED_NAMES[kind], trail->id, since});
    if (trail->troubles & 1U << kind) return;
    trail->troubles |= 1U << kind;
    Counter *counter = counter_of(observer, kind, agent_at(world, slot)->robot, -1);
    if (counter->count++ > 0) return;
    counter->agent = trail->id;
    counter->tick = since;
}

// Going to and fro counts too, unless it is pacing before someone whom it keeps in view.
static bool is_held(const World *world, int slot, Trail *trail) {
    Vec2 at = disc_at(world, slot)->position;
    const Steering *steering = steering_at(world, slot);
    double speed = steering->mode == STEER_NONE ? 0 : agent_speed(world, slot, steering->speed);
    if (steering->mode == STEER_ALONG) speed *= vec_length(steering->goal);
    double least = world->rules.behaviour.stuck_share * speed * seconds_from_ticks(LOOK_TICKS);
    bool held =
        vec_distance(at, trail->seen[0]) < least ||
        (steering->face != FACE_AGENT && vec_distance(at, trail->seen[LOOKS_KEPT - 1]) < least * LOOKS_KEPT);
    memmove(trail->seen + 1, trail->seen, (LOOKS_KEPT - 1) * sizeof *trail->seen);
    trail->seen[0] = at;
    return held;
}

static int *flow_at(Observer *observer, Vec2 at, int across, int down) {
    enum { SQUARE_METRES = 8 };
    return lookup_place(&observer->flows, hash_int(hash_int(0, int_floor(at.x / SQUARE_METRES) + across),
                                                   int_floor(at.y / SQUARE_METRES) + down));
}

// One who waits behind other walkers is not stuck, as long as some nearby are getting through.
static bool is_in_a_moving_queue(Observer *observer, const World *world, int slot, Tick since) {
    const Disc *disc = disc_at(world, slot);
    if (robot_at(world, slot)->time_gap == 0 && !disc->pressed) return false;
    observer->has_seen_queue = true;
    int latest = -1;
    for (int i = 0; i < 9; i++)
        latest = int_max(latest, *flow_at(observer, disc->position, i % 3 - 1, i / 3 - 1));
    return (Tick)latest * LOOK_TICKS > since;
}

static void look_at_progress(Observer *observer, const World *world, int slot, Trail *trail) {
    const BehaviourRules *rules = &world->rules.behaviour;
    Vec2 at = disc_at(world, slot)->position;
    bool held = is_held(world, slot, trail);
    trail->free_looks = held ? 0 : trail->free_looks + 1;
    bool waits_at_hazard = steering_progress(world, slot) == WALK_WAITING;
    if (waits_at_hazard || trail->free_looks * LOOK_TICKS >= rules->freed ||
        vec_distance(at, trail->held_at) > rules->stuck_distance)
        trail->held_looks = 0;
    bool walks_freely =
        trail->free_looks * LOOK_TICKS >= rules->freed && disc_is_walking(disc_at(world, slot));
    if (walks_freely && observer->has_seen_queue)
        *flow_at(observer, at, 0, 0) = (int)(world->tick / LOOK_TICKS);
    if (!held) return;
    if (trail->held_looks++ == 0) {
        trail->held_at = at;
        trail->held_since = world->tick;
    }
    if (trail->held_looks % LOOKS_KEPT == 0 && is_in_a_moving_queue(observer, world, slot, trail->held_since))
        trail->held_looks = 0;
    if (trail->held_looks * LOOK_TICKS >= rules->stuck)
        note_trouble(observer, world, slot, OBSERVED_STUCK, trail->held_since);
}

static int64_t attacks_on(Observer *observer, const World *world, AgentRef target) {
    return agent_lives(world, target) ? trail_of(observer, world, target.slot)->attacks_suffered : 0;
}

static void begin_wait(Observer *observer, const World *world, Trail *trail) {
    trail->waiting_since = world->tick;
    trail->target_suffered = attacks_on(observer, world, trail->target);
}

static void look_at_target(Observer *observer, const World *world, int slot, Trail *trail) {
    const BehaviourRules *rules = &world->rules.behaviour;
    AgentRef target = agent_at(world, slot)->target;
    if (target.id == trail->target.id) {
        bool is_meant_to_wait =
            agent_lives(world, target) && (robot_at(world, target.slot)->keeps_slots ||
                                           agents_relation(world, slot, target.slot) == RELATION_ALLY);
        if (!is_meant_to_wait && world->tick - trail->waiting_since >= rules->starved &&
            attacks_on(observer, world, target) - trail->target_suffered >= rules->starved_attacks)
            note_trouble(observer, world, slot, OBSERVED_STARVED, trail->waiting_since);
        return;
    }
    bool returned = target.id == trail->former_target.id && agent_lives(world, target) &&
                    agent_lives(world, trail->target) && world->tick - trail->switched_at <= rules->flip;
    trail->returns = returned ? trail->returns + 1 : 0;
    if (trail->returns == 1) trail->flipping_since = trail->switched_at;
    if (trail->returns >= rules->flip_returns)
        note_trouble(observer, world, slot, OBSERVED_FLIPPING, trail->flipping_since);
    trail->former_target = trail->target;
    trail->target = target;
    trail->switched_at = world->tick;
    begin_wait(observer, world, trail);
}

// Going to and fro round a pillar soon uses up the ground there.
static bool breaks_new_ground(Observer *observer, const World *world, const Trail *trail, Vec2 at) {
    uint64_t square = hash_int(hash_int(0, int_floor(at.x / DETOUR)), int_floor(at.y / DETOUR));
    int *visit = lookup_place(&observer->visits, hash_int(square, trail->id));
    bool is_new = (Tick)*visit * LOOK_TICKS < trail->traded_at;
    *visit = (int)(world->tick / LOOK_TICKS);
    return is_new;
}

static void look_for_stalemate(Observer *observer, const World *world, int slot, Trail *trail) {
    const Agent *agent = agent_at(world, slot);
    bool has_enemy = agent_lives(world, agent->target) && robot_at(world, slot)->thinks &&
                     agents_relation(world, slot, agent->target.slot) == RELATION_ENEMY;
    Vec2 at = disc_at(world, slot)->position;
    double distance = has_enemy ? vec_distance(at, disc_at(world, agent->target.slot)->position) : INFINITY;
    bool goes_round = !route_is_on_last_leg(world, slot) && vec_distance(at, trail->progress_at) > DETOUR &&
                      breaks_new_ground(observer, world, trail, at);
    bool is_eventful =
        !has_enemy || trail_of(observer, world, agent->target.slot)->struck_at > trail->fought_at;
    if (is_eventful) trail->traded_at = world->tick;
    if (is_eventful || goes_round || distance < trail->nearest - NEARER) {
        trail->fought_at = world->tick;
        trail->nearest = is_eventful ? distance : lesser(distance, trail->nearest);
        trail->progress_at = at;
    } else if (world->tick - trail->fought_at >= world->rules.behaviour.stalemate) {
        note_trouble(observer, world, slot, OBSERVED_STALEMATE, trail->fought_at);
    }
}

static void note_trade(Trail *trail, Tick now) {
    trail->traded_at = trail->fought_at = now;
    trail->nearest = INFINITY;
}

// A blow tells if it hits, or if some of its damage gets through a guard.
static void note_blow(Observer *observer, const World *world, AgentRef attacker, AgentRef victim) {
    if (!agent_exists(world, attacker) || !agent_exists(world, victim)) return;
    Trail *struck = trail_of(observer, world, victim.slot);
    struck->struck_at = world->tick;
    note_trade(trail_of(observer, world, attacker.slot), world->tick);
    if (agent_at(world, victim.slot)->target.id == attacker.id) note_trade(struck, world->tick);
}

static void note_action(Observer *observer, const World *world, const Event *event) {
    counter_of(observer, OBSERVED_ACTION, event->robot, event->action)->count++;
    if (!world->action_specs.items[event->action].rules.hits) return;
    if (agent_exists(world, event->target)) trail_of(observer, world, event->target.slot)->attacks_suffered++;
    Trail *trail = trail_of(observer, world, event->agent.slot);
    trail->held_looks = 0;
    begin_wait(observer, world, trail);
}

static void observe(void *context, const World *world) {
    Observer *observer = context;
    LIST_RESIZE(observer->trails, world->agents.count);
    referee_watch(&observer->referee, world);
    for (int i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        harms_note(&observer->harms, event);
        if (!agent_exists(world, event->agent)) continue;
        if (event->kind == EVENT_CHOICE)
            counter_of(observer, OBSERVED_CHOSEN, event->robot, event->action)->count++;
        const Agent *agent = agent_at(world, event->agent.slot);
        if (event->kind == EVENT_SPAWN)
            counter_of(observer, OBSERVED_AGENTS, agent->robot, agent->team)->count++;
        if (event->kind == EVENT_ACTION) note_action(observer, world, event);
        if (event->kind == EVENT_HIT) trail_of(observer, world, event->agent.slot)->returns = 0;
        if (event->kind == EVENT_HIT) note_blow(observer, world, event->agent, event->target);
        if ((event->kind == EVENT_BLOCK || event->kind == EVENT_PARRY) && event->amount > 0)
            note_blow(observer, world, event->source, event->agent);
    }
    if (world->tick % LOOK_TICKS == 0) observer->troubles.count = 0;
    for (int i = 0; world->tick % LOOK_TICKS == 0 && i < world->roster.count; i++) {
        int slot = world->roster.items[i];
        if (!agent_at(world, slot)->alive) continue;
        Trail *trail = trail_of(observer, world, slot);
        look_at_progress(observer, world, slot, trail);
        look_at_target(observer, world, slot, trail);
        look_for_stalemate(observer, world, slot, trail);
    }
}

Observer *observer_attach(MatchOptions *options) {
    options->observe = observe;
    Observer *observer = memory_new(sizeof *observer);
    options->troubles = &observer->troubles;
    return options->observer = observer;
}

// Gives a robot that has taken part a counter for each of its actions and for each trouble.
static void fill_in_zeros(Observer *observer, const Match *match, int robot) {
    IntList actions = {0};
    bool armed = false;
    catalogue_list_actions(match_script(match), robot, &actions);
    for (int i = 0; i < actions.count; i++) {
        counter_of(observer, OBSERVED_ACTION, robot, actions.items[i]);
        armed |= match_world(match)->action_specs.items[actions.items[i]].rules.hits;
    }
    for (ObservedKind kind = OBSERVED_STUCK; kind < OBSERVED_KINDS; kind++)
        counter_of(observer, kind, robot, -1);
    // One that is given no attack is not waiting to make one.
    for (ObservedKind kind = OBSERVED_STARVED; actions.count > 0 && !armed && kind <= OBSERVED_STALEMATE;
         kind++)
        counter_of(observer, kind, robot, -1)->count = 0;
    LIST_FREE(actions);
}

// Definitions of one name in different modules are counted as one.
static void add_observation(Observations *observations, Lookup *places, const Observation *new) {
    uint64_t key = hash_string(hash_string(hash_int(0, new->kind), new->robot.text), new->subject.text);
    int *place = lookup_place(places, key);
    if (*place < 0)
        *place = LIST_PUSH(*observations, *new);
    else if (observations->items[*place].count == 0)
        observations->items[*place] = *new;
    else
        observations->items[*place].count += new->count;
}

static void add_bystanders(const World *world, Observations *observations) {
    bool had_enemies = false;
    for (int team = 0; team < world->teams.count; team++)
        had_enemies |= team_has_or_had_enemy(world, team);
    for (int team = 0; had_enemies && team < world->teams.count; team++)
        if (team_of(world, team)->rank > 0 && !team_has_or_had_enemy(world, team))
            LIST_PUSH(*observations, (Observation){.kind = OBSERVED_BYSTANDERS,
                                                   .subject = team_of(world, team)->name,
                                                   .count = 1});
}

// The script might yet have sent another wave.
static void add_unfinished(const Match *match, Observations *observations) {
    const World *world = match_world(match);
    int winner = NO_TEAM;
    if (match_state(match)->ending == ENDING_TIME && world_is_decided(world, &winner) && winner != NO_TEAM)
        LIST_PUSH(
            *observations,
            (Observation){.kind = OBSERVED_UNFINISHED, .subject = team_of(world, winner)->name, .count = 1});
}

// A choice is worth noting only where the starts do not show it.
static bool is_shown_by_starts(const Observer *observer, const Counter *counter) {
    int started = lookup_find(&observer->places, key_of(OBSERVED_ACTION, counter->robot, counter->subject));
    return counter->kind == OBSERVED_CHOSEN && started >= 0 && observer->counters.items[started].count > 0;
}

void observer_conclude(Observer *observer, const Match *match, Observations *observations) {
    const World *world = match_world(match);
    Lookup filled = {0}, places = {0};
    for (int i = 0; i < observer->counters.count; i++) {
        int robot = observer->counters.items[i].robot;
        if (++*lookup_place(&filled, hash_int(0, robot)) == 0) fill_in_zeros(observer, match, robot);
    }
    for (int i = 0; i < observer->counters.count; i++) {
        const Counter *counter = &observer->counters.items[i];
        if (is_shown_by_starts(observer, counter)) continue;
        Observation seen = {.kind = counter->kind,
                            .robot = world->robot_specs.items[counter->robot].name,
                            .count = counter->count,
                            .agent = counter->agent,
                            .tick = counter->tick};
        if (counter->kind == OBSERVED_ACTION || counter->kind == OBSERVED_CHOSEN)
            seen.subject = world->action_specs.items[counter->subject].name;
        if (counter->kind == OBSERVED_AGENTS && counter->subject != NO_TEAM)
            seen.subject = world->teams.items[counter->subject].name;
        add_observation(observations, &places, &seen);
    }
    add_bystanders(world, observations);
    add_unfinished(match, observations);
    LIST_SORT(*observations, observation_compare);
    lookup_free(&filled);
    lookup_free(&places);
}

void observer_write_cells(Observer *observer, Match *match, Text *rounds, Text *harm) {
    harms_write(&observer->harms, match, harm);
    referee_conclude(&observer->referee, match_world(match), match_outcome(match), rounds);
}

void observer_destroy(Observer *observer) {
    if (!observer) return;
    LIST_FREE(observer->troubles);
    harms_free(&observer->harms);
    referee_free(&observer->referee);
    LIST_FREE(observer->trails);
    LIST_FREE(observer->counters);
    lookup_free(&observer->places);
    lookup_free(&observer->visits);
    lookup_free(&observer->flows);
    memory_free(observer);
}
