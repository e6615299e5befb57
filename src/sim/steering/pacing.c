// The speed is that of the collision-free speed model (Tordeux, Chraibi and Seyfried, 2016). The direction is
// the best of a few, judged by where the others will be.
#include "sim/steering/pacing.h"

#include "map/walls.h"
#include "sim/steering/route.h"
#include "sim/world/queries.h"
#include "sim/world/status.h"

// In metres: the room that it leaves beside those whom it follows, and beside those whom it passes.
static const double ELBOW = 0.03, COMFORT = 0.12;
// In seconds: it minds a meeting that is sooner than this.
static const double FORESIGHT = 2.5;
// Hemmed in, it still shuffles on at this share of its speed, so that a jam comes to the rules of traffic.
static const double SHUFFLE = 0.06;
// What these are worth to it, where walking straight on at full speed is worth 1. Keeping right makes lanes.
static const double CAUTION = 0.8, HABIT = 0.1, KEEP_RIGHT = 0.15;

// People react about ten times a second.
enum { LOOK_TICKS = 6 };

// The turns from its route that it considers: 0, 10, 22, 38, 58 and 85 degrees, to the right and to the left.
static const Vec2 BENDS[] = {{1, 0},
                             {0.984807753012208, 0.17364817766693033},
                             {0.984807753012208, -0.17364817766693033},
                             {0.9271838545667874, 0.374606593415912},
                             {0.9271838545667874, -0.374606593415912},
                             {0.7880107536067219, 0.6156614753256583},
                             {0.7880107536067219, -0.6156614753256583},
                             {0.5299192642332049, 0.848048096156426},
                             {0.5299192642332049, -0.848048096156426},
                             {0.08715574274765814, 0.9961946980917455},
                             {0.08715574274765814, -0.9961946980917455}};

// Someone else, as seen by one who faces along x.
typedef struct {
    Vec2 at, velocity;
    double reach; // the distance at which the two touch
} Neighbour;

enum { NEIGHBOUR_LIMIT = 256 };

typedef struct {
    int count, crossing_count;
    Neighbour all[NEIGHBOUR_LIMIT];
    uint8_t crossing[NEIGHBOUR_LIMIT]; // those who are not going its way
    bool meets_someone;                // who is coming the other way
    double speed, time_gap;
} Sight;

// How many times `travel` a point goes before it is within `reach` of `offset`.
static inline double time_to_reach(Vec2 offset, Vec2 travel, double reach) {
    double closing = vec_dot(offset, travel), speed_squared = vec_dot(travel, travel);
    double room = closing * closing - speed_squared * (vec_dot(offset, offset) - reach * reach);
    return closing <= 0 || room < 0 ? INFINITY : greater(0, (closing - sqrt(room)) / speed_squared);
}

// Infinite for one that has no route to judge by.
static double way_left(const World *world, int slot) {
    return steering_at(world, slot)->mode >= STEER_TO_POINT ? route_length_left(world, slot) : INFINITY;
}

// If everyone at a door waited for everyone else, nobody would go. So one that is down to a crawl between
// walls no longer waits for those who have further to go.
static double minds_those_within(const World *world, int slot, double speed) {
    const Disc *disc = disc_at(world, slot);
    bool crawls = disc->insists || vec_length(disc->velocity) < world->rules.traffic.stalled_share * speed;
    return crawls && disc->room < world->rules.traffic.confined ? way_left(world, slot) : INFINITY;
}

// Ahead and to the sides. The slower the crowd, the less far it needs to look.
static void look_round(World *world, int slot, Vec2 direction, Sight *sight) {
    const Disc *disc = disc_at(world, slot);
    double pace = lesser(sight->speed, vec_length(disc->velocity) + sight->speed / 4);
    double range = pace * greater(FORESIGHT * 1.3, sight->time_gap) / 2 + disc->radius;
    const IntList *near =
        query_near(world, vec_along(disc->position, direction, range * 0.6), range * 1.2, &ANYONE);
    Vec2 unturn = vec(direction.x, -direction.y);
    double minded = minds_those_within(world, slot, sight->speed);
    sight->count = sight->crossing_count = 0;
    sight->meets_someone = false;
    for (int i = 0; i < near->count && sight->count < NEIGHBOUR_LIMIT; i++) {
        const Disc *other = disc_at(world, near->items[i]);
        Neighbour seen = {vec_rotate(vec_sub(other->position, disc->position), unturn),
                          vec_rotate(other->velocity, unturn), disc->radius + other->radius};
        if (other == disc || seen.at.x < -seen.reach) continue;
        double its_way = minded < INFINITY ? way_left(world, near->items[i]) : INFINITY;
        if (its_way > minded && its_way < INFINITY) continue;
        bool goes_along = vec_dot(other->course, direction) > 0.7;
        sight->meets_someone |= vec_dot(other->course, direction) < -0.7;
        if (!goes_along) sight->crossing[sight->crossing_count++] = (uint8_t)sight->count;
        if (!goes_along || vec_length(seen.at) < sight->speed * sight->time_gap + seen.reach + ELBOW)
            sight->all[sight->count++] = seen;
    }
}

static double pace_along(const Sight *sight, Vec2 way) {
    double free = INFINITY;
    for (int i = 0; i < sight->count; i++)
        free = lesser(free, time_to_reach(sight->all[i].at, way, sight->all[i].reach + ELBOW));
    return lesser(sight->speed, free / sight->time_gap);
}

// From 0, if it would meet nobody who walks on as they do, to 1 if it would at once.
static double danger_along(const Sight *sight, Vec2 way, double pace) {
    Vec2 velocity = vec_scale(way, greater(pace, sight->speed / 2));
    double soonest = FORESIGHT;
    for (int i = 0; i < sight->crossing_count; i++) {
        const Neighbour *other = &sight->all[sight->crossing[i]];
        soonest = lesser(
            soonest, time_to_reach(other->at, vec_sub(velocity, other->velocity), other->reach + COMFORT));
    }
    return 1 - soonest / FORESIGHT;
}

static bool has_floor_along(const World *world, const Disc *disc, Vec2 way) {
    return walls_clear(world->map, disc->position, vec_along(disc->position, way, disc->radius),
                       disc->radius * 0.99);
}

static void look_ahead(World *world, int slot, Vec2 direction, double speed) {
    Traffic *traffic = traffic_at(world, slot);
    Sight sight;
    sight.speed = speed, sight.time_gap = robot_at(world, slot)->time_gap;
    look_round(world, slot, direction, &sight);
    Vec2 habit = traffic->bend;
    double best = -INFINITY, right = sight.meets_someone ? KEEP_RIGHT : 0;
    for (const Vec2 *way = BENDS; way < BENDS + COUNT_OF(BENDS); way++) {
        double liking = HABIT * vec_dot(*way, habit) + right * way->y + 0.1 * way->x;
        if (liking + way->x <= best) continue;
        double pace = pace_along(&sight, *way);
        double worth = liking + way->x * pace / speed - CAUTION * danger_along(&sight, *way, pace);
        if (worth <= best ||
            (way > BENDS && !has_floor_along(world, disc_at(world, slot), vec_rotate(direction, *way))))
            continue;
        best = worth;
        traffic->bend = *way;
        traffic->pace = pace < speed ? greater(pace, SHUFFLE * speed) : INFINITY;
    }
}

double pacing_adjust(World *world, int slot, Vec2 *direction, double stride) {
    Traffic *traffic = traffic_at(world, slot);
    if (stride <= 0) return 0;
    if (world->tick >= traffic->looks_again_at) {
        look_ahead(world, slot, *direction, stride * TICKS_PER_SECOND);
        traffic->looks_again_at =
            (uint32_t)(world->tick + LOOK_TICKS - (world->tick + agent_at(world, slot)->id) % LOOK_TICKS);
    }
    *direction = vec_rotate(*direction, traffic->bend);
    return lesser(stride, traffic->pace / TICKS_PER_SECOND);
}

Tick pacing_free_until(const World *world, int slot, double stride) {
    const Traffic *traffic = traffic_at(world, slot);
    if (robot_at(world, slot)->time_gap == 0) return INT64_MAX;
    return traffic->bend.y == 0 && traffic->pace / TICKS_PER_SECOND >= stride ? traffic->looks_again_at : 0;
}

bool pacing_is_queueing(const World *world, int slot) {
    double speed = agent_speed(world, slot, steering_at(world, slot)->speed);
    return robot_at(world, slot)->time_gap > 0 &&
           traffic_at(world, slot)->pace < world->rules.traffic.stalled_share * speed;
}
