#include "sim/steering/traffic.h"

#include "map/walls.h"
#include "sim/steering/pacing.h"
#include "sim/steering/route.h"
#include "sim/world/cruise.h"
#include "sim/world/sides.h"
#include "sim/world/status.h"

// For one who starts to now.
static uint32_t gives_way_until(const World *world) {
    return (uint32_t)(world->tick + 1 + world->rules.traffic.give_way);
}

// Precedence is this many metres the weaker for each body that it has passed through, so it goes one way
// only.
static const double BORROWING_COST = 0.01;

// The longer it is held up the more it keeps to its side, or it would shake in the notch between two bodies.
static double keep_to_side(Disc *disc, double leaning) {
    static const double STUBBORNNESS = 0.3;
    if (disc->pressed) disc->side = leaning + STUBBORNNESS * disc->held_up * disc->side < 0 ? -1 : 1;
    return disc->side;
}

Vec2 traffic_step(World *world, int slot, Vec2 direction, double stride) {
    Disc *disc = disc_at(world, slot);
    const Traffic *traffic = traffic_at(world, slot);
    disc->course = route_course(world, slot, direction);
    bool keeps_gap = robot_at(world, slot)->time_gap > 0 && acting_at(world, slot)->action == NO_ACTION;
    double pace = keeps_gap ? pacing_adjust(world, slot, &direction, stride) : stride;
    // Those who make for one turn can lock in a ring round it, even in the open.
    bool was_in_a_jam =
        is_in_a_jam(world, disc) || (is_held_up(world, disc) && route_is_at_turn(world, slot));
    traffic_note_progress(world, disc, pace);
    // One that is steered by hand never turns back of its own accord.
    if (steering_at(world, slot)->mode != STEER_ALONG) {
        disc->insists = is_giving_way(world, slot) || was_in_a_jam;
        if (disc->insists && keeps_gap) pace = greater(pace, stride * 0.3);
        if (is_giving_way(world, slot) && vec_dot(direction, traffic->away) < 0.3)
            return vec_scale(vec_unit(vec_along(traffic->away, direction, -0.5), traffic->away), pace);
    }
    double leaning = traffic_leaning(disc, direction);
    if (was_in_a_jam || steering_at(world, slot)->mode != STEER_TO_POINT)
        leaning = keep_to_side(disc, leaning);
    return vec_scale(traffic_swerve(disc, direction, leaning), pace);
}

// The lower, the higher its precedence.
static double way_left(const World *world, int slot) {
    double own = route_length_left(world, slot);
    return is_giving_way(world, slot) ? lesser(own, traffic_at(world, slot)->way_left) : own;
}

static void give_way(World *world, int slot, Vec2 away, double precedence, uint32_t until) {
    Traffic *traffic = traffic_at(world, slot);
    traffic->away = away;
    traffic->way_left = precedence;
    traffic->gives_way_until = until;
    traffic->squeezes_past = 0;
}

static const double STILL_SPEED = 0.1; // metres a second

// True once in so many seconds, on average.
static bool loses_patience(World *world, int slot, double seconds) {
    Random chance = agent_chance(world, slot, world->tick);
    return random_unit(&chance) * seconds * TICKS_PER_SECOND <= 1;
}

static bool has_room_to_go(const World *world, const Disc *disc, Vec2 way) {
    double stride = disc->radius / 4;
    Vec2 end = walls_slide(world->map, disc->position, vec_along(disc->position, way, stride), disc->radius);
    return vec_dot(vec_sub(end, disc->position), way) > stride / 2;
}

// Whether walls leave the walker no room on either side of the one ahead.
static bool corks(const World *world, const Disc *disc, const Disc *ahead, Vec2 towards) {
    Vec2 aside = vec_scale(vec_right(towards), ahead->radius + disc->radius);
    Vec2 right = vec_add(ahead->position, aside), left = vec_sub(ahead->position, aside);
    return !walls_clear(world->map, right, right, disc->radius) &&
           !walls_clear(world->map, left, left, disc->radius);
}

// An idle friend who cannot go on ahead either would cork a passage for good, so it squeezes back past.
static bool squeezes_back(World *world, int slot, int other, Vec2 towards) {
    static const double MEAN_WAIT = 1; // seconds
    const Disc *disc = disc_at(world, slot), *ahead = disc_at(world, other);
    double stride = agent_speed(world, other, -1) / TICKS_PER_SECOND;
    if (!is_giving_way(world, other) || stride < STILL_SPEED / TICKS_PER_SECOND || ahead->host_moved ||
        vec_dot(ahead->velocity, towards) > STILL_SPEED || !loses_patience(world, slot, MEAN_WAIT) ||
        !corks(world, disc, ahead, towards))
        return false;
    uint32_t until = (uint32_t)(world->tick + 1 + (Tick)(2 * (disc->radius + ahead->radius) / stride));
    give_way(world, other, vec_scale(towards, -1), INFINITY, until);
    traffic_at(world, other)->squeezes_past = agent_at(world, slot)->id;
    if (until > world->squeezes_until) world->squeezes_until = until;
    return true;
}

// An idle friend who is wedged in a corner or a passage cannot be pushed out of it, so it steps on ahead. One
// who only juts into the way steps aside, if it can.
static void shoo(World *world, int slot, int other, Vec2 towards) {
    static const double HEAVIEST = 4; // times the walker's mass
    static const double ABEAM = 0.5;  // a cosine
    const Disc *disc = disc_at(world, slot), *ahead = disc_at(world, other);
    if (agents_relation(world, slot, other) == RELATION_ENEMY || agent_phase(world, other) != PHASE_IDLE ||
        ahead->inverse_mass * HEAVIEST < disc->inverse_mass ||
        disc->held_up < 2 * (float)world->rules.traffic.patience ||
        (ahead->room > ahead->radius && !corks(world, disc, ahead, towards)))
        return;
    bool is_squeezing = is_giving_way(world, other) && traffic_at(world, other)->squeezes_past != 0;
    if (is_squeezing || squeezes_back(world, slot, other, towards)) return;
    Vec2 onwards = route_point_clear_of(world, slot, ahead->position, disc->radius + ahead->radius);
    bool steps_aside = vec_dot(disc->course, towards) < ABEAM && has_room_to_go(world, ahead, towards);
    Vec2 away = steps_aside ? towards : vec_unit(vec_sub(onwards, ahead->position), disc->course);
    give_way(world, other, away, INFINITY, gives_way_until(world));
    cruise_end(world, other);
}

// One who is in a dead end cannot give way. Then the other steps back, sooner or later, and lets it out.
static bool relents(World *world, int slot, int other, Vec2 towards) {
    static const double MEAN_WAIT = 1; // seconds
    enum { STEP_BACK = 3 };            // times as long as giving way lasts
    if (!is_giving_way(world, other) || vec_length(disc_at(world, slot)->velocity) > STILL_SPEED ||
        vec_length(disc_at(world, other)->velocity) > STILL_SPEED || !loses_patience(world, slot, MEAN_WAIT))
        return false;
    traffic_at(world, other)->gives_way_until = 0;
    Tick until = world->tick + 1 + STEP_BACK * world->rules.traffic.give_way;
    give_way(world, slot, vec_scale(towards, -1), INFINITY, (uint32_t)until);
    return true;
}

static void outrank(World *world, int slot, int other, Vec2 towards) {
    const Disc *disc = disc_at(world, slot);
    const Steering *steering = steering_at(world, other);
    if (steering->mode >= STEER_TO_AGENT && steering->subject.id == agent_at(world, slot)->id) return;
    double claim = way_left(world, slot), rival = way_left(world, other);
    bool borrowed = is_giving_way(world, slot) && claim == traffic_at(world, slot)->way_left;
    if (borrowed) claim += BORROWING_COST;
    if (claim > rival + (is_giving_way(world, other) ? BORROWING_COST / 2 : 0)) return;
    if (!borrowed && relents(world, slot, other, towards)) return;
    Vec2 side = vec_right(vec_unit(disc->wish, towards));
    Vec2 away = vec_unit(vec_along(towards, side, copysign(0.7, vec_dot(side, towards) - 0.05)), towards);
    uint32_t until = borrowed ? traffic_at(world, slot)->gives_way_until : gives_way_until(world);
    give_way(world, other, away, claim + (borrowed ? 0 : BORROWING_COST), until);
    cruise_end(world, other);
}

static void insist(World *world, int slot, int other, Vec2 towards) {
    const Disc *disc = disc_at(world, slot);
    if (!disc->insists || vec_dot(disc->wish, towards) <= 0) return;
    SteerMode mode = steering_at(world, other)->mode;
    if (mode == STEER_NONE)
        shoo(world, slot, other, towards);
    else if (mode >= STEER_TO_POINT && disc_is_walking(disc_at(world, other)))
        outrank(world, slot, other, towards);
}

Vec2 traffic_idle_step(const World *world, int slot) {
    double stride = is_giving_way(world, slot) ? agent_speed(world, slot, -1) / TICKS_PER_SECOND : 0;
    return stride > 0 ? vec_scale(traffic_at(world, slot)->away, stride) : vec(0, 0);
}

void traffic_touch(World *world, int one, int other, Vec2 towards) {
    insist(world, one, other, towards);
    insist(world, other, one, vec_scale(towards, -1));
}
