#include "sim/steering/bypass.h"

#include "map/walls.h"
#include "sim/steering/hazard_avoidance.h"
#include "sim/steering/route.h"

// The search covers a square of points round the walker, so many metres apart. The middle of every cell of
// the map is among them. It makes for a point that is up to AHEAD metres along the route.
static const double SPACING = 0.5, AHEAD = 10;
enum { SIDE = 49, POINTS = SIDE * SIDE, CENTRE = POINTS / 2 };
enum { REVIEW_TICKS = 15, RETRY_TICKS = 45, FORGET_TICKS = 120 };

typedef struct {
    const World *world;
    int slot;
    Vec2 corner;
    int16_t came_from[POINTS]; // 1 more than the point's number, or 0 until it has been reached
} Search;

static Vec2 point_at(const Search *search, int point) {
    int row = point / SIDE;
    return vec_along(search->corner, vec(point % SIDE, row), SPACING);
}

static bool is_open(const World *world, int slot, Vec2 from, Vec2 to) {
    int steps = (int)ceil(vec_distance(from, to) / SPACING);
    for (int step = 1; step <= steps; step++)
        if (!hazard_is_safe_at(world, slot, vec_lerp(from, to, (double)step / steps))) return false;
    return walls_clear(world->map, from, to, disc_at(world, slot)->radius * 0.9);
}

// The furthest safe point of the next stretch of its route. Returns false unless a hazard lies before that.
static bool find_far_side(const World *world, int slot, Vec2 *far_side) {
    const Path *route = &lists_at(world, slot)->route;
    bool met_hazard = false, found = false;
    double left = AHEAD;
    for (int leg = 1; leg < route->count; leg++) {
        double length = vec_distance(route->items[leg - 1], route->items[leg]);
        int steps = (int)ceil(lesser(length, 2 * AHEAD) / SPACING);
        for (int step = 1; step <= steps && left > 0; step++) {
            Vec2 at = vec_lerp(route->items[leg - 1], route->items[leg], lesser(step * SPACING / length, 1));
            bool is_safe = hazard_is_safe_at(world, slot, at);
            if (is_safe && met_hazard) *far_side = at;
            found |= is_safe && met_hazard;
            met_hazard |= !is_safe;
            left -= SPACING;
        }
    }
    return found;
}

// Breadth first. Returns the first point that is next to the target, or -1.
static int spread(Search *search, Vec2 target) {
    int16_t queue[POINTS] = {CENTRE};
    search->came_from[CENTRE] = CENTRE + 1;
    for (int next = 0, count = 1; next < count; next++) {
        int point = queue[next], column = point % SIDE;
        Vec2 at = point == CENTRE ? disc_at(search->world, search->slot)->position : point_at(search, point);
        if (vec_distance(at, target) <= SPACING) return point;
        int around[] = {column > 0 ? point - 1 : -1, column < SIDE - 1 ? point + 1 : -1, point - SIDE,
                        point + SIDE};
        for (const int *other = around; other < around + COUNT_OF(around); other++) {
            if (*other < 0 || *other >= POINTS || search->came_from[*other] ||
                !is_open(search->world, search->slot, at, point_at(search, *other)))
                continue;
            search->came_from[*other] = (int16_t)(point + 1);
            queue[count++] = (int16_t)*other;
        }
    }
    return -1;
}

static bool find_via(World *world, int slot, Vec2 goal, Vec2 *via) {
    Vec2 at = disc_at(world, slot)->position, target = goal;
    if (!route_plan(world, slot, goal) || !find_far_side(world, slot, &target)) return false;
    Vec2 corner = vec(round(at.x / SPACING) - (SIDE - 1) / 2.0, round(at.y / SPACING) - (SIDE - 1) / 2.0);
    Search search = {world, slot, vec_scale(corner, SPACING), {0}};
    for (int point = spread(&search, target); point >= 0 && point != CENTRE;
         point = search.came_from[point] - 1) {
        *via = point_at(&search, point);
        if (is_open(world, slot, at, *via)) return true;
    }
    return false;
}

static Bypass *bypass_of(const World *world, int slot) {
    for (int i = 0; i < world->bypasses.count; i++)
        if (world->bypasses.items[i].agent == agent_at(world, slot)->id) return &world->bypasses.items[i];
    return NULL;
}

static void review(World *world, int slot, Bypass *bypass, Vec2 goal) {
    bypass->goal = goal;
    bypass->is_found = find_via(world, slot, goal, &bypass->via);
    bypass->holds_until = world->clock + (bypass->is_found ? REVIEW_TICKS : RETRY_TICKS);
}

void bypass_seek(World *world, int slot, Vec2 goal) {
    if (!bypass_of(world, slot)) LIST_PUSH(world->bypasses, (Bypass){.agent = agent_at(world, slot)->id});
    Bypass *bypass = bypass_of(world, slot);
    if (world->clock >= bypass->holds_until) review(world, slot, bypass, goal);
}

bool bypass_follow(World *world, int slot, Vec2 goal, Vec2 *via) {
    Bypass *bypass = bypass_of(world, slot);
    if (!bypass || !bypass->is_found) return false;
    if (world->clock >= bypass->holds_until || vec_distance(goal, bypass->goal) > 2 * SPACING ||
        vec_distance(disc_at(world, slot)->position, bypass->via) < SPACING / 4)
        review(world, slot, bypass, goal);
    // This keeps it from cruising off along its route.
    if (bypass->is_found) acting_at(world, slot)->near_hazard_for = (uint32_t)world->clock;
    *via = bypass->via;
    return bypass->is_found;
}

void bypasses_expire(World *world) {
    int kept = 0;
    for (int i = 0; i < world->bypasses.count; i++)
        if (world->clock < world->bypasses.items[i].holds_until + FORGET_TICKS)
            world->bypasses.items[kept++] = world->bypasses.items[i];
    world->bypasses.count = kept;
}
