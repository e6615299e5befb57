#include "sim/steering/traffic.h"

#include "base/maths.h"
#include "map/walls.h"
#include "sim/steering/route.h"
#include "sim/world/cruise.h"
#include "sim/world/status.h"

// Progress is checked this often. A prime, so as not to catch the same moment of a quick to and fro each
// time.
enum { CHECK_TICKS = 89 };

// Right of way goes by direction, so that all on one side of a door agree, and the favoured direction turns
// slowly from a start that the seed picks, so that no side or spawn order is favoured for long.
static bool has_right_of_way(const World *world, Vec2 direction) {
    uint64_t period = (uint64_t)world->rules.traffic.right_of_way;
    uint64_t turn = (hash_int(0, world->seed) % period + (uint64_t)world->tick) % period;
    return vec_dot(direction, vec_from_degrees(360.0 * (double)turn / (double)period)) > 0;
}

static void give_way_if_due(const World *world, int slot) {
    if (!has_right_of_way(world, disc_at(world, slot)->course))
        traffic_at(world, slot)->gives_way_until = world->tick + world->rules.traffic.give_way;
}

// Between walls there is no getting round, so the turns start at once.
static void watch_for_jam(const World *world, int slot, Vec2 direction, double stride) {
    Disc *disc = disc_at(world, slot);
    Traffic *traffic = traffic_at(world, slot);
    const TrafficRules *rules = &world->rules.traffic;
    int patience = (int)(steering_at(world, slot)->mode == STEER_TO_POINT ? rules->walker_patience
                                                                          : rules->fighter_patience);
    bool jammed = is_opposed(disc) && map_room(world->map, disc->position) < rules->confined &&
                  vec_dot(disc->velocity, direction) < rules->stalled_share * stride * TICKS_PER_SECOND;
    traffic->stalled = jammed ? traffic->stalled + 1 : traffic->stalled - (traffic->stalled > 0);
    if (traffic->stalled <= patience) return;
    traffic->stalled = patience;
    give_way_if_due(world, slot);
}

// Some knots outlast any rule: an arch of bodies across a gap, or a ring round a waypoint. They come undone
// when their members step back at random, and for longer each time.
static void step_back_by_chance(const World *world, int slot) {
    Traffic *traffic = traffic_at(world, slot);
    uint64_t chance = agent_chance(world, slot, world->tick).state;
    uint64_t longest =
        (uint64_t)int_min((int)world->rules.traffic.step_back * traffic->setbacks, 2 * CHECK_TICKS);
    if (chance % 2 == 0) traffic->steps_back_until = world->tick + 1 + (Tick)(chance / 2 % longest);
}

static void check_progress(const World *world, int slot, double stride) {
    Disc *disc = disc_at(world, slot);
    Traffic *traffic = traffic_at(world, slot);
    const Steering *steering = steering_at(world, slot);
    const TrafficRules *rules = &world->rules.traffic;
    double moved = vec_distance(disc->position, traffic->milestone);
    bool nearly_there = vec_distance(disc->position, steering->goal) < rules->queue_distance &&
                        route_is_on_last_leg(world, slot);
    if (steering->mode != STEER_TO_POINT || nearly_there ||
        moved > rules->stalled_share * stride * CHECK_TICKS) {
        traffic->milestone = disc->position;
        traffic->setbacks = 0;
        return;
    }
    traffic->setbacks = int_min(traffic->setbacks + 1, CHECK_TICKS);
    if (is_opposed(disc)) give_way_if_due(world, slot);
    // Anyone else is in a queue, and does best to wait.
    bool in_knot = is_opposed(disc) || route_is_at_turn(world, slot) ||
                   !walls_fit(world->map, disc->position, disc->radius * 1.25);
    if (in_knot && traffic->setbacks > 1) step_back_by_chance(world, slot);
}

// Each at moments of its own, far from those of the ones spawned beside it.
static Tick ticks_since_check(const World *world, int slot) {
    return ((Tick)(hash_mix(agent_at(world, slot)->id) % CHECK_TICKS) + world->tick) % CHECK_TICKS;
}

Vec2 traffic_direction(World *world, int slot, Vec2 direction, double stride) {
    Disc *disc = disc_at(world, slot);
    Traffic *traffic = traffic_at(world, slot);
    disc->course = route_course(world, slot, direction);
    // One that is steered by hand never turns back of its own accord.
    if (steering_at(world, slot)->mode == STEER_ALONG) return traffic_swerve(disc, direction);
    watch_for_jam(world, slot, direction, stride);
    if (ticks_since_check(world, slot) == 0) check_progress(world, slot, stride);
    disc->giving_way = world->tick < traffic->gives_way_until;
    if (world->tick < traffic->steps_back_until)
        return vec_rotate(
            direction, vec_from_degrees(
                           90 + (double)(agent_chance(world, slot, traffic->steps_back_until).state % 181)));
    // Back and a little to the right, which opens a lane for those who come through.
    return disc->giving_way ? vec_rotate(direction, vec_from_degrees(160)) : traffic_swerve(disc, direction);
}

Tick traffic_calm_until(const World *world, int slot) {
    const Traffic *traffic = traffic_at(world, slot);
    if (traffic->stalled > 0 || world->tick < traffic->gives_way_until ||
        world->tick < traffic->steps_back_until)
        return 0;
    return world->tick + CHECK_TICKS - ticks_since_check(world, slot);
}

static void pass_on(World *world, int from, int to) {
    Tick until = traffic_at(world, from)->gives_way_until;
    if (!disc_at(world, from)->giving_way || until <= traffic_at(world, to)->gives_way_until) return;
    traffic_at(world, to)->gives_way_until = until;
    cruise_end(world, to);
}

void traffic_touch(World *world, int one, int other) {
    static const double ALIKE = 0.5; // the cosine of 60 degrees
    if (vec_dot(disc_at(world, one)->course, disc_at(world, other)->course) <= ALIKE) return;
    pass_on(world, other, one);
    pass_on(world, one, other);
}
