// spar's whole tick, for agents that have orders and no brains.
#include "../shipped_rules.h"
#include "engine.h"
#include "sim/agents.h"
#include "sim/minds.h"
#include "sim/setup.h"
#include "sim/steering/steering.h"
#include "sim/tick.h"

typedef struct {
    Map *map;
    World *world;
    Thinkers thinkers;
} Stadium;

static void *fill(int side, const Vec2 *places, int count, const RobotSpec *robot) {
    Stadium *arena = memory_new(sizeof *arena);
    arena->map = map_create(side, side);
    map_finish(arena->map);
    arena->world = world_create(1);
    arena->world->rules = shipped_rules();
    world_set_map(arena->world, arena->map);
    world_define_robot(arena->world, 0, robot);
    for (int i = 0; i < count; i++)
        agent_spawn(arena->world, 0, NO_TEAM, places[i]);
    return arena;
}

static void *create(int side, const Vec2 *places, int count) {
    return fill(side, places, count,
                &(RobotSpec){.radius = DISC_RADIUS, .mass = DISC_MASS, .speed = DISC_SPEED, .health = 1});
}

static void *create_pedestrians(int side, const Vec2 *places, int count) {
    return fill(side, places, count,
                &(RobotSpec){.radius = PEDESTRIAN_RADIUS,
                             .mass = DISC_MASS,
                             .speed = PEDESTRIAN_SPEED,
                             .time_gap = PEDESTRIAN_TIME_GAP,
                             .health = 1});
}

static void drive(void *arena, int disc, Vec2 goal) {
    World *world = ((Stadium *)arena)->world;
    const Steering *steering = steering_at(world, disc);
    if (steering->mode == STEER_NONE || vec_distance_squared(steering->goal, goal) > 0)
        steering_move_to(world, disc, &(Steering){.mode = STEER_TO_POINT, .goal = goal, .speed = -1});
}

static void step(void *context) {
    Stadium *arena = context;
    minds_gather(arena->world, &arena->thinkers);
    world_simulate(arena->world);
    arena->world->events.count = 0;
    world_end_tick(arena->world);
}

static Vec2 position(void *arena, int disc) {
    return disc_at(((Stadium *)arena)->world, disc)->position;
}

static void destroy(void *context) {
    Stadium *arena = context;
    world_destroy(arena->world);
    map_destroy(arena->map);
    LIST_FREE(arena->thinkers);
    free(arena);
}

const Engine SPAR_ENGINE = {"spar", DISC_RADIUS, create, drive, step, position, destroy};
const Engine PEDESTRIAN_ENGINE = {"spar", PEDESTRIAN_RADIUS, create_pedestrians, drive, step, position,
                                  destroy};
