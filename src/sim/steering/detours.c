// A* over the points at which a taut string could turn: the corners of walls, and the rims of hazards. A rim
// joins the search only when its hazard is found to be in the way, so the work does not grow with the world.
#include "sim/steering/detours.h"

#include "base/frontier.h"
#include "base/hash.h"
#include "base/lookup.h"
#include "base/maths.h"
#include "map/walls.h"
#include "sim/world/hazard_grid.h"

static const double RIM_MARGIN = HAZARD_BERTH + 0.05; // metres between a hazard and a body on its rim
static const double TOIL = 1.1;  // what walking costs beside waiting, so that it does not roam meanwhile
static const double HASTE = 1.1; // the factor on the way left, which keeps a search in the open narrow
static const double LEG_MOST = 2 * MAP_SIDE_LIMIT; // metres to a rim, beyond which there is no way round
static const double COST_MOST = 1e12;              // metres
static const double COST_UNIT = 1e-6;              // metres

enum { RIM_SIDES = 16, RIM_SIDES_MOST = 4 * RIM_SIDES };

typedef struct {
    Vec2 at[RIM_SIDES_MOST];
    int count;
} Rim;

// How far the hitbox reaches along a direction, in its own frame.
static double reach_along(const HitSpec *hit, Vec2 direction) {
    Vec2 folded = vec(direction.x, fabs(direction.y));
    if (hit->width > 0) return greater(folded.x, 0) * hit->reach + folded.y * hit->width / 2;
    double share = arc_holds(hit->arc, vec(1, 0), folded) ? 1 : greater(vec_dot(folded, hit->arc.half), 0);
    return share * hit->reach + hit->shot.radius;
}

// A convex polygon, each side of which just clears the hazard. A large one needs more sides to fit as well.
static void lay_rim(const Wayfarer *who, const Hazard *hazard, Rim *rim) {
    double margin = who->radius + RIM_MARGIN;
    rim->count = RIM_SIDES * (int)lesser(ceil(sqrt((hazard_extent(hazard) + margin) / 3)), 4);
    Vec2 turn = vec_from_degrees(360.0 / rim->count), side = vec(1, 0);
    for (int i = 0; i < rim->count; i++) {
        Vec2 next = vec_rotate(side, turn);
        double out = reach_along(&hazard->hit, side) + margin;
        double along = (reach_along(&hazard->hit, next) + margin - out * turn.x) / turn.y;
        Vec2 corner = vec_along(vec_scale(side, out), vec_right(side), along);
        rim->at[i] = vec_add(hazard->at, vec_rotate(corner, hazard->heading));
        side = next;
    }
}

typedef struct {
    Vec2 at;
    double time, cost;    // of the best way here so far, in metres
    int before;           // the stop that it comes from
    const Hazard *rim_of; // or NULL
    bool is_settled;
} Stop;

typedef struct {
    const Wayfarer *who;
    PathFinder *finder;
    Vec2 goal, goal_entry;
    LIST(Stop) stops;
    Lookup by_place;
    Frontier open;
    Path turns;
    IntList in_the_way; // the hazards met from the stop that is being left
} Search;

static void note_in_the_way(Search *search, const Hazard *hazard) {
    int index = (int)(hazard - search->who->world->hazards.items);
    for (int i = 0; i < search->in_the_way.count; i++)
        if (search->in_the_way.items[i] == index) return;
    LIST_PUSH(search->in_the_way, index);
}

static void offer(Search *search, Stop stop) {
    int *index = lookup_place(&search->by_place, hash_vec(0, stop.at));
    if (*index < 0)
        *index = LIST_PUSH(search->stops, stop);
    else if (stop.cost < search->stops.items[*index].cost)
        search->stops.items[*index] = stop;
    else
        return;
    double estimate = stop.cost + HASTE * TOIL * vec_distance(stop.at, search->goal);
    frontier_push(&search->open, (FrontierEntry){(int64_t)(lesser(estimate, COST_MOST) / COST_UNIT), *index});
}

// Returns false if a wall is in the way.
static bool try_leg(Search *search, int from, Vec2 to, const Hazard *rim_of) {
    Stop start = search->stops.items[from];
    double length = vec_distance(start.at, to), cost = start.cost + TOIL * length;
    int known = lookup_find(&search->by_place, hash_vec(0, to));
    if (known >= 0 && (search->stops.items[known].is_settled || search->stops.items[known].cost <= cost))
        return true;
    if (length > LEG_MOST && rim_of) return false;
    if (!walls_clear(search->who->world->map, start.at, to, search->who->radius)) return false;
    Holdup holdup = hazard_holdup(search->who, start.at, to, start.time);
    if (holdup.hazard) note_in_the_way(search, holdup.hazard);
    if (!holdup.hazard || !rim_of)
        offer(search, (Stop){to, start.time + length + holdup.wait, cost + holdup.wait, from, rim_of, false});
    return true;
}

// Whether the rim lies all on one side of the line through that corner.
static bool is_tangent(const Rim *rim, int corner, Vec2 from) {
    Vec2 line = vec_sub(rim->at[corner], from);
    double before = vec_cross(line, vec_sub(rim->at[(corner + rim->count - 1) % rim->count], from));
    double after = vec_cross(line, vec_sub(rim->at[(corner + 1) % rim->count], from));
    return before * after >= 0;
}

// Past either side of it. From inside the rim, or where a wall hides a side, any corner may be the way.
static void try_rim(Search *search, int from, const Hazard *hazard, const Hazard *part) {
    Rim rim = {0};
    lay_rim(search->who, part, &rim);
    Vec2 at = search->stops.items[from].at;
    int sides = 0;
    for (int i = 0; i < rim.count; i++)
        if (vec_distance(rim.at[i], at) > 0 && is_tangent(&rim, i, at))
            sides += try_leg(search, from, rim.at[i], hazard);
    for (int i = 0; sides < 2 && i < rim.count; i++)
        try_leg(search, from, rim.at[i], hazard);
}

// A sector of more than half a circle is hollow, so each half of it has a rim of its own.
static void try_round(Search *search, int from, const Hazard *hazard) {
    double arc = hazard->hit.arc.degrees;
    if (hazard->hit.width > 0 || arc <= 180 || arc >= 360) {
        try_rim(search, from, hazard, hazard);
        return;
    }
    Hazard half = *hazard;
    half.hit.arc = (Arc){arc / 2, vec_from_degrees(arc / 4)};
    for (int side = -1; side <= 1; side += 2) {
        half.heading = vec_rotate(hazard->heading, vec(half.hit.arc.half.x, side * half.hit.arc.half.y));
        try_rim(search, from, hazard, &half);
    }
}

static void leave(Search *search, int from) {
    const World *world = search->who->world;
    Stop stop = search->stops.items[from];
    search->in_the_way.count = 0;
    if (stop.rim_of) note_in_the_way(search, stop.rim_of);
    if (!try_leg(search, from, search->goal, NULL)) try_leg(search, from, search->goal_entry, NULL);
    path_turns_near(search->finder, world->map, stop.at, search->who->radius, &search->turns);
    for (int i = 0; i < search->turns.count; i++)
        try_leg(search, from, search->turns.items[i], NULL);
    for (int i = 0; i < search->in_the_way.count; i++)
        try_round(search, from, &world->hazards.items[search->in_the_way.items[i]]);
}

// Returns the goal's stop, or -1.
static int spread(Search *search, Vec2 start) {
    path_turns_near(search->finder, search->who->world->map, search->goal, search->who->radius,
                    &search->turns);
    search->goal_entry = search->turns.count > 0 ? search->turns.items[0] : search->goal;
    offer(search, (Stop){.at = start, .before = -1});
    while (search->open.count > 0) {
        int index = frontier_pop(&search->open).value;
        Stop *stop = &search->stops.items[index];
        if (stop->is_settled) continue;
        stop->is_settled = true;
        if (vec_distance(stop->at, search->goal) == 0) return index;
        leave(search, index);
    }
    return -1;
}

static bool is_open(const Wayfarer *who, Vec2 from, Vec2 to) {
    return walls_clear(who->world->map, from, to, who->radius) && hazard_is_safe_along(who, from, to);
}

// Adds the stops up to `last`, pulled straight, to a path that ends at the first of them.
static void retrace(Search *search, int last, Path *path) {
    Path *back = &search->turns;
    back->count = 0;
    for (int index = last; index >= 0; index = search->stops.items[index].before)
        LIST_PUSH(*back, search->stops.items[index].at);
    for (int i = back->count - 2; i >= 0; i--)
        if (i == 0 || !is_open(search->who, LIST_LAST(*path), back->items[i - 1]))
            LIST_PUSH(*path, back->items[i]);
}

// For one end of a way that lies in a hazard: the nearest floor outside, or else the end itself.
static Vec2 safety_near(const Wayfarer *who, Vec2 end, Vec2 other_end) {
    Vec2 safe = end;
    bool is_found = hazard_nearest_safety(who, end, vec_unit(vec_sub(other_end, end), vec(1, 0)), &safe) &&
                    walls_nearest_fit(who->world->map, safe, who->radius, who->radius, end, &safe);
    return is_found ? safe : end;
}

// If the goal will still be covered when it comes, it goes as near as it can, and waits there.
static Vec2 last_stop(const Wayfarer *who, Vec2 start, Vec2 goal) {
    const Hazard *hazard = hazard_at(who, goal, HAZARD_BERTH);
    if (!hazard || hazard_time_left(who, hazard) < vec_distance(start, goal) - hazard_extent(hazard))
        return goal;
    Vec2 edge = safety_near(who, goal, start);
    bool is_there = vec_distance(start, goal) <= vec_distance(edge, goal) &&
                    walls_clear(who->world->map, start, goal, who->radius);
    return is_there ? start : edge;
}

static void search_round(const Wayfarer *who, PathFinder *finder, Path *path) {
    Vec2 start = path->items[0], goal = LIST_LAST(*path);
    Vec2 first = hazard_is_safe_at(who, start) ? start : safety_near(who, start, goal);
    Search search = {.who = who, .finder = finder, .goal = last_stop(who, first, goal)};
    int last = spread(&search, first);
    if (last >= 0) {
        path->count = 1;
        if (vec_distance(first, start) > 0) LIST_PUSH(*path, first);
        retrace(&search, last, path);
        if (path->count == 1 || vec_distance(search.goal, goal) > 0) LIST_PUSH(*path, goal);
    }
    LIST_FREE(search.stops);
    lookup_free(&search.by_place);
    LIST_FREE(search.open);
    LIST_FREE(search.turns);
    LIST_FREE(search.in_the_way);
}

Wait detour_wait_on(const Wayfarer *who, Vec2 from, const Vec2 *points, int count) {
    Wait wait = {from, 0};
    double time = 0;
    for (int i = 0; i < count; from = points[i++]) {
        Holdup holdup = hazard_holdup(who, from, points[i], time);
        if (holdup.hazard && wait.wait == 0)
            wait.at = vec_along(from, vec_unit(vec_sub(points[i], from), vec(0, 0)), holdup.entry);
        wait.wait += holdup.wait;
        time += holdup.wait + vec_distance(from, points[i]);
    }
    return wait;
}

bool detour_improve(const Wayfarer *who, PathFinder *finder, Path *path) {
    int leg = 1;
    while (leg < path->count && hazard_is_safe_along(who, path->items[leg - 1], path->items[leg]))
        leg++;
    if (leg == path->count) return false;
    if (detour_wait_on(who, path->items[0], path->items + 1, path->count - 1).wait > 0)
        search_round(who, finder, path);
    return true;
}
