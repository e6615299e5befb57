#include "sim/steering/route.h"

#include <limits.h>

#include "map/walls.h"
#include "sim/steering/detours.h"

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
// Among hazards it holds them all, since one that lies far along the way may rule out its start.
enum { ROUTE_POINTS = 8 };

// A crowd can push an agent off its route, so each is reviewed this often, and not everyone at once.
enum { REVIEW_TICKS = 15 };

// It looks out for new hazards this many metres along its route.
static const double LOOKOUT = 30;

// A long detour is costly to find, so it stands for this share of the time that it takes, and at least a
// second.
static const double DETOUR_TRUSTED = 0.25;

static void note_detour(World *world, int slot) {
    const Path *route = &lists_at(world, slot)->route;
    Wayfarer who = wayfarer_of(world, slot);
    Detour *detour = detour_at(world, slot);
    double length = 0;
    for (int i = 1; i < route->count; i++)
        length += vec_distance(route->items[i - 1], route->items[i]);
    detour->lapses_at =
        (uint32_t)(world->tick + TICKS_PER_SECOND + (Tick)(DETOUR_TRUSTED * length / hazard_pace(&who)));
    detour->will_wait = detour_wait_on(&who, route->items[0], route->items + 1, route->count - 1).wait > 0;
}

bool route_plan(World *world, int slot, Vec2 goal) {
    const Disc *disc = disc_at(world, slot);
    Scratch *scratch = &world->scratch;
    bool minds_hazards = agent_minds_hazards(world, slot);
    if (!path_find_start(&scratch->finder, world->map, disc->position, goal, disc->radius,
                         minds_hazards ? INT_MAX : ROUTE_POINTS, &scratch->path))
        return false;
    Wayfarer who = wayfarer_of(world, slot);
    bool is_detour = minds_hazards && detour_improve(&who, &scratch->finder, &scratch->path);
    LIST_COPY(lists_at(world, slot)->route, scratch->path);
    steering_at(world, slot)->waypoint = 1;
    if (is_detour)
        note_detour(world, slot);
    else
        *detour_at(world, slot) = (Detour){0};
    return true;
}

bool route_has_detour_to(const World *world, int slot, Vec2 goal) {
    const Steering *steering = steering_at(world, slot);
    return world->tick < detour_at(world, slot)->lapses_at && steering->mode == STEER_TO_POINT &&
           vec_distance(steering->goal, goal) == 0 && !world->walls_changed;
}

bool route_is_overtaken(const World *world, int slot, Vec2 goal) {
    const Detour *detour = detour_at(world, slot);
    if (detour->lapses_at > 0 && world->tick >= detour->lapses_at) return true;
    if (detour->will_wait || !agent_minds_hazards(world, slot) || steering_at(world, slot)->blocked)
        return false;
    const Path *route = &lists_at(world, slot)->route;
    Wayfarer who = wayfarer_of(world, slot);
    Vec2 at = disc_at(world, slot)->position;
    double walked = 0;
    for (int i = steering_at(world, slot)->waypoint; walked < LOOKOUT; i++) {
        Vec2 end = i < route->count - 1 ? route->items[i] : goal;
        double length = vec_distance(at, end);
        Vec2 seen = walked + length > LOOKOUT ? vec_lerp(at, end, (LOOKOUT - walked) / length) : end;
        if (hazard_holdup(&who, at, seen, walked).hazard) return true;
        walked = i < route->count - 1 ? walked + length : INFINITY;
        at = end;
    }
    return false;
}

bool route_leads_into(const World *world, int slot, Vec2 goal, const Hazard *hazard) {
    const Path *route = &lists_at(world, slot)->route;
    int waypoint = steering_at(world, slot)->waypoint;
    Vec2 from = waypoint >= 1 && waypoint < route->count ? route->items[waypoint - 1]
                                                         : disc_at(world, slot)->position;
    Wayfarer who = wayfarer_of(world, slot);
    return detour_at(world, slot)->will_wait &&
           hazard_entry(&who, hazard, from, route_leg(world, slot, goal).end) < INFINITY;
}

static bool can_walk_to(const World *world, int slot, Vec2 point) {
    const Disc *disc = disc_at(world, slot);
    return walls_clear(world->map, disc->position, point, disc->radius);
}

static bool is_safe_between(const World *world, int slot, Vec2 from, Vec2 to) {
    if (!agent_minds_hazards(world, slot)) return true;
    Wayfarer who = wayfarer_of(world, slot);
    return hazard_is_safe_along(&who, from, to);
}

bool route_is_open_to(const World *world, int slot, Vec2 point) {
    return can_walk_to(world, slot, point) &&
           is_safe_between(world, slot, disc_at(world, slot)->position, point);
}

// Where the next leg leads into a hazard too, it is enough that the short cut gets as far as the turn would.
static bool can_cut_turn(const World *world, int slot) {
    const Vec2 *turn = &lists_at(world, slot)->route.items[steering_at(world, slot)->waypoint];
    Vec2 at = disc_at(world, slot)->position;
    if (!can_walk_to(world, slot, turn[1])) return false;
    if (is_safe_between(world, slot, at, turn[1])) return true;
    Vec2 abreast = vec_along(at, vec_unit(vec_sub(turn[1], at), vec(0, 0)), vec_distance(at, turn[0]));
    return !is_safe_between(world, slot, turn[0], turn[1]) && is_safe_between(world, slot, at, abreast);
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
    if (is_near_turn(world, slot, FORESIGHT) && can_cut_turn(world, slot))
        steering_at(world, slot)->waypoint++;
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
    bool clear = route_is_open_to(world, slot, goal);
    // A search that ends in waiting has tried every other way, so it is not repeated for each step of the
    // goal.
    double drift = vec_distance(goal, steering->goal);
    bool is_same_way = !clear && drift < (detour_at(world, slot)->will_wait ? FORESIGHT : DRIFT);
    if (is_same_way && !is_blocked(world, slot)) return;
    steering->goal = goal;
    steering->blocked = !clear && !route_plan(world, slot, goal);
    if (!clear && !steering->blocked) return;
    lists_at(world, slot)->route.count = 0;
    *detour_at(world, slot) = (Detour){0};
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
        if (!on_it && !can_cut_turn(world, slot)) break;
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
