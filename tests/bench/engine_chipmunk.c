// Chipmunk with its spatial hash, and otherwise as it comes.
#include <chipmunk/chipmunk.h>

#include "base/list.h"
#include "engine.h"

static const double HASH_CELL = 1.2;   // metres
static const double WALL_RADIUS = 0.5; // metres
// Its default of 0.1 is meant for pixels. This is Box2D's.
static const double SLOP = 0.005;

typedef struct {
    cpSpace *space;
    LIST(cpBody *) bodies;
    LIST(cpShape *) shapes;
} Arena;

static cpVect wall_end(int side, int corner) {
    Vec2 at = arena_corner(side, corner);
    return cpv(at.x + (at.x > 0 ? WALL_RADIUS : -WALL_RADIUS),
               at.y + (at.y > 0 ? WALL_RADIUS : -WALL_RADIUS));
}

static void *create(int side, const Vec2 *places, int count) {
    Arena *arena = memory_new(sizeof *arena);
    cpSpace *space = arena->space = cpSpaceNew();
    cpSpaceUseSpatialHash(space, HASH_CELL, 10 * count);
    cpSpaceSetCollisionSlop(space, SLOP);
    for (int wall = 0; wall < 4; wall++) {
        cpShape *shape = cpSegmentShapeNew(cpSpaceGetStaticBody(space), wall_end(side, wall),
                                           wall_end(side, wall + 1), WALL_RADIUS);
        LIST_PUSH(arena->shapes, cpSpaceAddShape(space, shape));
    }
    for (int i = 0; i < count; i++) {
        cpBody *body = cpSpaceAddBody(space, cpBodyNew(DISC_MASS, INFINITY));
        cpBodySetPosition(body, cpv(places[i].x, places[i].y));
        LIST_PUSH(arena->bodies, body);
        LIST_PUSH(arena->shapes, cpSpaceAddShape(space, cpCircleShapeNew(body, DISC_RADIUS, cpvzero)));
    }
    return arena;
}

static Vec2 position(void *arena, int disc) {
    cpVect at = cpBodyGetPosition(((Arena *)arena)->bodies.items[disc]);
    return vec(at.x, at.y);
}

// By a force, since Chipmunk moves its bodies before it solves: a velocity that was set would go unchecked.
static void drive(void *arena, int disc, Vec2 goal) {
    cpBody *body = ((Arena *)arena)->bodies.items[disc];
    Vec2 wanted = velocity_towards(goal, position(arena, disc));
    cpVect change = cpvsub(cpv(wanted.x, wanted.y), cpBodyGetVelocity(body));
    cpBodySetForce(body, cpvmult(change, DISC_MASS / STEP_SECONDS));
}

static void step(void *arena) {
    cpSpaceStep(((Arena *)arena)->space, STEP_SECONDS);
}

static void destroy(void *context) {
    Arena *arena = context;
    cpSpaceFree(arena->space);
    for (int i = 0; i < arena->shapes.count; i++)
        cpShapeFree(arena->shapes.items[i]);
    for (int i = 0; i < arena->bodies.count; i++)
        cpBodyFree(arena->bodies.items[i]);
    LIST_FREE(arena->shapes);
    LIST_FREE(arena->bodies);
    free(arena);
}

const Engine CHIPMUNK_ENGINE = {"Chipmunk", DISC_RADIUS, create, drive, step, position, destroy};
