#include "sim/steering/steering.h"

#include "map/walls.h"
#include "sim/body/turning.h"
#include "sim/steering/anchors.h"
#include "sim/steering/gathering.h"
#include "sim/steering/hazard_avoidance.h"
#include "sim/steering/pacing.h"
#include "sim/steering/route.h"
#include "sim/steering/traffic.h"
#include "sim/world/queries.h"
#include "sim/world/wake.h"

static const Vec2 STILL = {0, 0};

static void take_order(World *world, int slot, const Steering *order) {
    cruise_end(world, slot);
    *steering_at(world, slot) = *order;
    if (order->face == FACE_FIXED) turning_follow_walk(world, slot);
    mind_forget(world, slot, WAKE_ACTION_END);
    mind_forget(world, slot, WAKE_ARRIVAL);
    mind_forget(world, slot, WAKE_NO_WAY);
}

OrderResult steering_move_to(World *world, int slot, const Steering *order) {
    OrderResult result = action_can_start(world, slot, NO_ACTION, order->subject);
    if (result != ORDER_OK) return result;
    if (!route_has_detour_to(world, slot, order->goal) && !route_plan(world, slot, order->goal))
        return ORDER_UNREACHABLE;
    action_yield_to_legs(world, slot);
    anchor_release(world, slot);
    Steering *steering = steering_at(world, slot);
    Vec2 goal = LIST_LAST(lists_at(world, slot)->route);
    bool had_arrived = steering->arrived && vec_distance(steering->goal, goal) < 1e-9;
    int waypoint = steering->waypoint;
    take_order(world, slot, order);
    steering->goal = goal;
    steering->waypoint = waypoint;
    // Being there already is no arrival, or a brain that says where to stand would be woken on every tick.
    steering->arrived = vec_distance(goal, disc_at(world, slot)->position) < 1e-9 ||
                        (had_arrived && gathering_has_joined(world, slot));
    if (steering->arrived) steering_stop(world, slot);
    return ORDER_OK;
}

OrderResult steering_walk(World *world, int slot, const Steering *order) {
    OrderResult result = action_can_start(world, slot, NO_ACTION, order->subject);
    if (result != ORDER_OK) return result;
    action_yield_to_legs(world, slot);
    anchor_release(world, slot);
    take_order(world, slot, order);
    lists_at(world, slot)->route.count = 0;
    return ORDER_OK;
}

static Vec2 approach_goal(const World *world, int slot) {
    const Steering *steering = steering_at(world, slot);
    bool anchored = steering->mode == STEER_TO_ANCHOR && anchor_is_held(world, slot);
    return anchored ? anchor_held_position(world, slot) : disc_at(world, steering->subject.slot)->position;
}

Vec2 steering_goal(const World *world, int slot) {
    const Steering *steering = steering_at(world, slot);
    return steering->mode >= STEER_TO_AGENT ? approach_goal(world, slot) : steering->goal;
}

void steering_approach(World *world, int slot, const Steering *order, int action) {
    if (action == NO_ACTION)
        action_yield_to_legs(world, slot);
    else
        action_start(world, slot, action, order->subject, NULL);
    // One approach follows another, and the last one's route may still serve.
    Steering kept = *order;
    kept.goal = steering_at(world, slot)->goal;
    kept.blocked = steering_at(world, slot)->blocked;
    kept.waypoint = steering_at(world, slot)->waypoint;
    take_order(world, slot, &kept);
    route_follow_goal(world, slot, approach_goal(world, slot));
}

void steering_replan(World *world, int slot) {
    cruise_end(world, slot);
    Steering *steering = steering_at(world, slot);
    if (steering->mode != STEER_TO_POINT) {
        lists_at(world, slot)->route.count = 0;
    } else if (route_plan(world, slot, steering->goal)) {
        steering->goal = LIST_LAST(lists_at(world, slot)->route);
    } else {
        steering_stop(world, slot);
        steering->blocked = true;
        mind_wake(world, slot, WAKE_NO_WAY);
    }
}

static bool lost_subject(const World *world, const Steering *steering) {
    return steering->mode >= STEER_TO_AGENT && !agent_lives(world, steering->subject);
}

static void reroute(World *world, int slot) {
    steering_replan(world, slot);
    if (steering_at(world, slot)->mode >= STEER_TO_AGENT)
        route_follow_goal(world, slot, approach_goal(world, slot));
}

enum { QUEUE_TICKS = 3 };                // between looks at those ahead
enum { REVIEW_TICKS = 5 * QUEUE_TICKS }; // between looks along the route

// One who is getting out of a hazard, or is further on in the queue at one.
static bool needs_room(const World *world, int slot, int other) {
    if (agent_is_escaping(world, other)) return true;
    return detour_at(world, slot)->will_wait && steering_progress(world, other) == WALK_WAITING &&
           route_length_left(world, other) < route_length_left(world, slot);
}

// Those behind would push those in front into the hazard.
static void join_queue(World *world, int slot) {
    static const double GAP = 0.4; // metres
    const Disc *disc = disc_at(world, slot);
    const IntList *near = query_near(world, disc->position, disc->radius + GAP, &ANYONE);
    for (const int *other = near->items; other < near->items + near->count; other++) {
        if (vec_dot(disc->course, vec_sub(disc_at(world, *other)->position, disc->position)) <= 0 ||
            !needs_room(world, slot, *other))
            continue;
        cruise_end(world, slot);
        detour_at(world, slot)->queues_until = (uint32_t)world->tick + QUEUE_TICKS + 1;
        detour_at(world, slot)->waited += QUEUE_TICKS;
        return;
    }
}

void steering_review_detours(World *world) {
    if (world->last_hazard == 0) return;
    const IntList awake = *world_awake(world);
    for (int i = 0; i < awake.count; i++) {
        int slot = awake.items[i];
        Tick turn = world->tick + agent_at(world, slot)->id;
        if (turn % QUEUE_TICKS != 0) continue;
        if (turn % REVIEW_TICKS == 0) anchor_drop_if_unsafe(world, slot);
        const Steering *steering = steering_at(world, slot);
        if (steering->mode < STEER_TO_POINT || lost_subject(world, steering)) continue;
        if (turn % REVIEW_TICKS == 0 && route_is_overtaken(world, slot, steering_goal(world, slot)))
            reroute(world, slot);
        if (detour_at(world, slot)->lapses_at > 0 && !agent_is_escaping(world, slot)) join_queue(world, slot);
    }
}

WalkProgress steering_progress(const World *world, int slot) {
    const Steering *steering = steering_at(world, slot);
    if (steering->arrived || steering->closed_in) return WALK_ARRIVED;
    if (steering->blocked) return WALK_NO_WAY;
    if (steering->mode < STEER_TO_POINT) return WALK_NONE;
    bool waits = world->tick < detour_at(world, slot)->waits_until || agent_is_queueing(world, slot);
    return waits ? WALK_WAITING : WALK_WALKING;
}

// The way to a point on the far side of the subject leads round it, outside those who stand on that ring.
static Vec2 skirt(const World *world, int slot, Vec2 goal) {
    static const double COS_45 = 0.7071067811865476;
    const Disc *disc = disc_at(world, slot);
    Vec2 centre = disc_at(world, steering_at(world, slot)->subject.slot)->position;
    double ring = vec_distance(goal, centre);
    Vec2 here = vec_unit(vec_sub(disc->position, centre), STILL),
         there = vec_unit(vec_sub(goal, centre), STILL);
    if (segment_distance(centre, disc->position, goal) > ring * 0.95 || vec_dot(here, there) > COS_45)
        return goal;
    Vec2 ahead = vec_rotate(here, vec(COS_45, vec_cross(here, there) < 0 ? -COS_45 : COS_45));
    Vec2 detour = vec_along(centre, ahead, (ring + 2 * disc->radius) / COS_45);
    return route_is_open_to(world, slot, detour) ? detour : goal;
}

// The point to head for now. `last` tells whether it is the goal itself.
static Vec2 next_aim(World *world, int slot, bool *last) {
    const Steering *steering = steering_at(world, slot);
    bool review = route_is_due_for_review(world, slot);
    Vec2 goal = steering_goal(world, slot);
    if (steering->mode == STEER_TO_POINT) {
        if (review) route_review(world, slot, goal);
        return route_next(world, slot, goal, last);
    }
    if (review) route_follow_goal(world, slot, goal);
    Vec2 aim = route_next(world, slot, goal, last);
    return *last && steering->mode == STEER_TO_ANCHOR ? skirt(world, slot, goal) : aim;
}

static Vec2 offset_to(const World *world, int slot, AgentRef other) {
    return vec_sub(disc_at(world, other.slot)->position, disc_at(world, slot)->position);
}

static double stride_at(const World *world, int slot, double speed) {
    return agent_speed(world, slot, speed) / TICKS_PER_SECOND;
}

static void face_as_ordered(World *world, int slot, Vec2 way) {
    const Steering *steering = steering_at(world, slot);
    if (steering->face == FACE_AGENT && agent_lives(world, steering->subject))
        agent_turn_to(world, slot, offset_to(world, slot, steering->subject));
    else if (steering->face != FACE_FIXED)
        agent_turn_to(world, slot, way);
}

static Vec2 walk(World *world, int slot, double share, bool turns) {
    Steering *steering = steering_at(world, slot);
    const Disc *disc = disc_at(world, slot);
    bool last = false;
    double stride = stride_at(world, slot, steering->speed) * share;
    Vec2 way = steering->mode == STEER_ALONG ? vec_scale(steering->goal, stride)
                                             : vec_sub(next_aim(world, slot, &last), disc->position);
    if (turns) face_as_ordered(world, slot, way);
    bool within_stride = vec_length(way) <= stride + 1e-9;
    steering->landing = last && within_stride;
    bool keeps_gap = steering->mode == STEER_ALONG && robot_at(world, slot)->time_gap > 0;
    if (within_stride && !keeps_gap) return way;
    return traffic_step(world, slot, vec_unit(way, STILL), lesser(stride, vec_length(way)));
}

// An action that is aimed decides which way the agent faces.
static Vec2 walk_on(World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    const ActionRules *rules = rules_of(world, acting);
    if (steering_at(world, slot)->mode == STEER_NONE || rules->walk_share == 0) return STILL;
    return walk(world, slot, rules->walk_share, !rules->hits && isnan(acting->spot.x));
}

static Vec2 act_out_move(World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    const ActionRules *rules = rules_of(world, acting);
    const Agent *agent = agent_at(world, slot);
    const MoveSpec *move = &phase_rules(world, slot)->move;
    // An attack goes the way that it faces. Anything else follows its target.
    if (!rules->hits && agent_lives(world, acting->target))
        agent_turn_to(world, slot, offset_to(world, slot, acting->target));
    if (!phase_rules(world, slot)->moves) return rules->walks ? walk_on(world, slot) : STILL;
    double stride = stride_at(world, slot, move->speed);
    if (steering_at(world, slot)->mode == STEER_NONE || rules->hits || rules->walks)
        return vec_scale(vec_rotate(rules->hits ? agent->heading : agent->aim, move->turn), stride);
    const Disc *disc = disc_at(world, slot);
    bool last = false;
    Vec2 way = vec_sub(next_aim(world, slot, &last), disc->position);
    if (move->turn.x > 0) stride = lesser(stride, vec_length(way));
    return traffic_step(world, slot, vec_rotate(vec_unit(way, STILL), move->turn), stride);
}

// The goal of an approach can jump from side to side, so the walker comes round to it in an arc.
static Vec2 come_round(Vec2 last, Vec2 step) {
    static const Vec2 SHARPEST = {0.9396926207859084, 0.3420201433256687}; // 20 degrees
    double lengths = vec_length(last) * vec_length(step);
    if (vec_dot(last, step) >= SHARPEST.x * lengths) return step;
    Vec2 turned = vec_rotate(last, vec(SHARPEST.x, copysign(SHARPEST.y, vec_cross(last, step))));
    return vec_scale(turned, vec_length(step) / vec_length(last));
}

static Vec2 plain_step(World *world, int slot) {
    Steering *steering = steering_at(world, slot);
    const Disc *disc = disc_at(world, slot);
    bool was_walking = disc_is_walking(disc);
    steering->landing = disc_at(world, slot)->insists = false;
    disc_at(world, slot)->course = STILL;
    if (lost_subject(world, steering)) steering_stop(world, slot);
    Phase phase = agent_phase(world, slot);
    if (phase == PHASE_STUNNED) return STILL;
    if (phase == PHASE_IDLE && steering->mode == STEER_NONE) return traffic_idle_step(world, slot);
    Vec2 step = phase == PHASE_IDLE ? walk(world, slot, 1, true) : act_out_move(world, slot);
    bool approaches = steering->mode >= STEER_TO_AGENT && disc_is_walking(disc);
    return was_walking && approaches && !disc->insists ? come_round(disc->wish, step) : step;
}

// A route leads into a hazard only if it is quickest to wait for the end of that. Otherwise the walker has
// strayed from it, and veers, or squeezes by where there is no room to veer.
static Vec2 keep_out(World *world, int slot, Vec2 wanted, double stride) {
    static const double EDGE = 0.1; // metres short of the nearest that it may come
    if (steering_at(world, slot)->mode < STEER_TO_POINT) return hazard_veer(world, slot, wanted, INFINITY);
    Vec2 at = disc_at(world, slot)->position, goal = steering_goal(world, slot);
    double leg = vec_distance(at, route_leg(world, slot, goal).end);
    const Hazard *hazard = agent_is_escaping(world, slot) ? NULL : hazard_ahead(world, slot, wanted, leg);
    bool is_barred = hazard && route_leads_into(world, slot, goal, hazard);
    Vec2 way = is_barred ? STILL : hazard_veer(world, slot, wanted, leg);
    if (!hazard || vec_length(way) > 0) return way;
    Wayfarer who = wayfarer_of(world, slot);
    Vec2 next = vec_along(at, wanted, greater(stride, is_barred ? lesser(EDGE, leg) : 0));
    if (!hazard_at(&who, next, is_barred ? HAZARD_BERTH : HAZARD_INSIDE)) return wanted;
    detour_at(world, slot)->waited++;
    detour_at(world, slot)->waits_until = (uint32_t)world->tick + 2;
    return STILL;
}

// An action that it is committed to moves it only if it would anyway, and an attack never swerves. Neither
// holds for one that leaves the legs free.
static Vec2 mind_hazards(World *world, int slot, Vec2 step) {
    Steering *steering = steering_at(world, slot);
    double length = vec_length(step);
    bool walks_on = action_lets_walk(world, slot) && !phase_rules(world, slot)->moves;
    double share = walks_on ? rules_of(world, acting_at(world, slot))->walk_share : 1;
    if (length == 0 && !walks_on && agent_can_obey(world, slot) != ORDER_OK) return step;
    Vec2 wanted = vec_unit(step, STILL), way = keep_out(world, slot, wanted, length);
    if (vec_distance(way, wanted) == 0) return step;
    steering->landing = false;
    bool escapes = agent_is_escaping(world, slot);
    if (!walks_on && agent_is_attacking(world, slot)) return escapes ? step : STILL;
    return vec_scale(way, escapes ? greater(length, stride_at(world, slot, -1) * share) : length);
}

Vec2 steering_step(World *world, int slot) {
    Vec2 step = plain_step(world, slot);
    if (world->hazards.count == 0) return step;
    if (agent_is_queueing(world, slot)) {
        steering_at(world, slot)->landing = false;
        step = STILL;
    }
    return agent_is_near_hazard(world, slot) ? mind_hazards(world, slot, step) : step;
}

static bool is_kept_back(const World *world, int slot) {
    return is_held_up(world, disc_at(world, slot)) || pacing_is_queueing(world, slot);
}

// A game's own navigation may stop a little short.
static bool has_been_brought(const World *world, int slot) {
    const Disc *disc = disc_at(world, slot);
    return disc->host_moved && vec_distance(disc->position, steering_at(world, slot)->goal) <= disc->radius &&
           vec_length(disc->velocity) < 0.1;
}

static bool has_arrived(World *world, int slot) {
    const Steering *steering = steering_at(world, slot);
    if (steering->mode == STEER_ALONG) return false;
    if (steering->mode == STEER_TO_POINT)
        return steering->landing || has_been_brought(world, slot) ||
               (is_kept_back(world, slot) && gathering_is_due(world, slot) &&
                gathering_has_joined(world, slot));
    Vec2 at = disc_at(world, slot)->position, subject = disc_at(world, steering->subject.slot)->position;
    bool close = vec_distance(at, subject) <= steering->distance ||
                 vec_distance(at, approach_goal(world, slot)) <= steering->within;
    return close && walls_can_see(world->map, at, subject);
}

void steering_check_arrivals(World *world) {
    for (int i = 0; i < world->scratch.attended.count; i++) {
        int slot = world->scratch.attended.items[i];
        if (steering_at(world, slot)->mode == STEER_NONE || !has_arrived(world, slot)) continue;
        steering_at(world, slot)->arrived = steering_at(world, slot)->mode == STEER_TO_POINT;
        steering_at(world, slot)->closed_in = !steering_at(world, slot)->arrived;
        disc_at(world, slot)->held_up = 0;
        traffic_at(world, slot)->gives_way_until = 0;
        steering_stop(world, slot);
        mind_wake(world, slot, WAKE_ARRIVAL);
        // A charge is seen through; a mere move is broken off.
        const ActionRules *rules = rules_of(world, acting_at(world, slot));
        if (!rules->hits && !rules->walks) action_end(world, slot, END_ARRIVED);
    }
}
