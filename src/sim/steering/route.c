#include "sim/steering/route.h"

#include "map/walls.h"

// A moving goal may drift this far, in metres, before its route is planned again.
static const double DRIFT = 1;

// In metres: enough to see through a doorway from the ranks next to it.
static const double COURSE_LENGTH = 3;

// A review looks only this many metres ahead, so that it costs no more on a long leg.
static const double FORESIGHT = 8;

// A jostled body never hits a point exactly. Within this share of its radius, the walls guide it the rest of
// the way into a gap that it only just fits.
static const double LEEWAY = 0.25;

// A route holds only its next few turns and its end, so an agent costs no more for a long way than a short.
enum { ROUTE_POINTS = 8 };

// A crowd can push an agent off its route, so each is reviewed this often, and not everyone at once.
enum { REVIEW_TICKS = 15 };

bool route_plan(World *world, int slot, Vec2 goal) {
    const Disc *disc = disc_at(world, slot);
    Scratch *scratch = &world->scratch;
    if (!path_find_start(&scratch->finder, world->map, disc->position, goal, disc->radius, ROUTE_POINTS,
                         &scratch->path))
        return false;
    LIST_COPY(lists_at(world, slot)->route, scratch->path);
    steering_at(world, slot)->waypoint = 1;
    return true;
}

static bool can_walk_to(const World *world, int slot, Vec2 point) {
    const Disc *disc = disc_at(world, slot);
    return walls_clear(world->map, disc->position, point, disc->radius);
}

static bool is_blocked(const World *world, int slot) {
    const Path *route = &lists_at(world, slot)->route;
    int waypoint = steering_at(world, slot)->waypoint;
    if (waypoint < 1 || waypoint >= route->count) return true;
    const Disc *disc = disc_at(world, slot);
    Vec2 from = disc->position, to = route->items[waypoint];
    if (segment_distance(from, route->items[waypoint - 1], to) <= LEEWAY * disc->radius) return false;
    double distance = vec_distance(from, to);
    return !can_walk_to(world, slot, distance > FORESIGHT ? vec_lerp(from, to, FORESIGHT / distance) : to);
}

bool route_is_on_last_leg(const World *world, int slot) {
    return steering_at(world, slot)->waypoint >= lists_at(world, slot)->route.count - 1;
}

static bool is_near_turn(const World *world, int slot, double distance) {
    const Path *route = &lists_at(world, slot)->route;
    int waypoint = steering_at(world, slot)->waypoint;
    return !route_is_on_last_leg(world, slot) &&
           vec_distance(disc_at(world, slot)->position, route->items[waypoint]) <= distance;
}

bool route_is_due_for_review(const World *world, int slot) {
    return world->map && (world->tick + agent_at(world, slot)->id) % REVIEW_TICKS == 0;
}

// Reviews are passed over until it could have come within sight of a wall or of its next turn. With its
// goal nearer than any wall, it has all of that room to spare.
Tick route_next_review(const World *world, int slot, double stride) {
    static const double MOST_PASSED_OVER = 8;
    if (!world->map) return INT64_MAX;
    const Disc *disc = disc_at(world, slot);
    double room = map_room(world->map, disc->position) - disc->radius;
    double leg = vec_distance(disc->position, route_leg(world, slot, steering_at(world, slot)->goal).end);
    bool is_last = route_is_on_last_leg(world, slot);
    double spare = is_last && leg < room ? room : (is_last ? room : lesser(room, leg)) - FORESIGHT;
    double passed_over = clamp(spare / (REVIEW_TICKS * stride + 1e-9), 0, MOST_PASSED_OVER);
    return world->tick + REVIEW_TICKS * (1 + (Tick)passed_over) -
           (world->tick + agent_at(world, slot)->id) % REVIEW_TICKS;
}

static double turn_distance(const World *world, int slot) {
    return 1 + 2 * disc_at(world, slot)->radius;
}

Leg route_leg(const World *world, int slot, Vec2 goal) {
    if (route_is_on_last_leg(world, slot)) return (Leg){goal, 0};
    return (Leg){lists_at(world, slot)->route.items[steering_at(world, slot)->waypoint],
                 greater(COURSE_LENGTH, turn_distance(world, slot))};
}

void route_review(World *world, int slot, Vec2 goal) {
    const Path *route = &lists_at(world, slot)->route;
    int *waypoint = &steering_at(world, slot)->waypoint;
    if (is_near_turn(world, slot, FORESIGHT) && can_walk_to(world, slot, route->items[*waypoint + 1]))
        ++*waypoint;
    else if (is_blocked(world, slot))
        route_plan(world, slot, goal);
}

bool route_is_at_turn(const World *world, int slot) {
    return is_near_turn(world, slot, turn_distance(world, slot));
}

double route_length_left(const World *world, int slot) {
    const Path *route = &lists_at(world, slot)->route;
    Vec2 at = disc_at(world, slot)->position;
    double length = 0;
    for (int i = int_max(steering_at(world, slot)->waypoint, 1); i < route->count - 1; at = route->items[i++])
        length += vec_distance(at, route->items[i]);
    return length + vec_distance(at, steering_at(world, slot)->goal);
}

Vec2 route_point_clear_of(const World *world, int slot, Vec2 place, double distance) {
    const Path *route = &lists_at(world, slot)->route;
    for (int i = int_max(steering_at(world, slot)->waypoint, 1); i < route->count - 1; i++)
        if (vec_distance(route->items[i], place) > distance) return route->items[i];
    return steering_at(world, slot)->goal;
}

void route_follow_goal(World *world, int slot, Vec2 goal) {
    Steering *steering = steering_at(world, slot);
    bool clear = can_walk_to(world, slot, goal);
    if (!clear && vec_distance(goal, steering->goal) < DRIFT && !is_blocked(world, slot)) return;
    steering->goal = goal;
    steering->blocked = !clear && !route_plan(world, slot, goal);
    if (clear || steering->blocked) lists_at(world, slot)->route.count = 0;
}

// Its last leg may not be one to walk, so the rest is planned before that.
bool route_is_running_out(const World *world, int slot) {
    return lists_at(world, slot)->route.count == ROUTE_POINTS &&
           steering_at(world, slot)->waypoint >= ROUTE_POINTS - 2;
}

Vec2 route_next(World *world, int slot, Vec2 goal, bool *last) {
    const Path *route = &lists_at(world, slot)->route;
    const Disc *disc = disc_at(world, slot);
    int *waypoint = &steering_at(world, slot)->waypoint;
    if (route_is_running_out(world, slot)) route_plan(world, slot, goal);
    // A crowd cannot all stand on one corner, so each moves on as soon as it has a clear way to the next.
    for (; route_is_at_turn(world, slot); ++*waypoint) {
        bool on_it = vec_distance(disc->position, route->items[*waypoint]) <= LEEWAY * disc->radius;
        if (!on_it && !can_walk_to(world, slot, route->items[*waypoint + 1])) break;
    }
    *last = route_is_on_last_leg(world, slot);
    return *last ? goal : route->items[*waypoint];
}

Vec2 route_course(const World *world, int slot, Vec2 heading) {
    const Path *route = &lists_at(world, slot)->route;
    Vec2 from = disc_at(world, slot)->position, at = from;
    double left = COURSE_LENGTH;
    int first = steering_at(world, slot)->waypoint;
    if (first >= route->count - 1) return heading;
    for (int i = first; i < route->count && left > 0; i++) {
        double leg = vec_distance(at, route->items[i]);
        at = leg > left ? vec_lerp(at, route->items[i], left / leg) : route->items[i];
        left -= leg;
    }
    return vec_unit(vec_sub(at, from), heading);
}
