// Box2D with the iterations that its manual suggests, and without friction or continuous collision.
#include <box2d/box2d.h>
#include <cmath>
#include <vector>

// The project's headers are C, whose compound literals C++ has only as an extension.
#pragma GCC diagnostic ignored "-Wpedantic"
extern "C" {
#include "engine.h"
}

namespace {

constexpr int VELOCITY_ITERATIONS = 8, POSITION_ITERATIONS = 3;

struct Arena {
    b2World world{b2Vec2_zero};
    std::vector<b2Body *> bodies;
};

b2Vec2 narrowed(Vec2 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

void add_walls(b2World &world, int side) {
    b2BodyDef fixed;
    b2Body *walls = world.CreateBody(&fixed);
    for (int wall = 0; wall < 4; wall++) {
        b2EdgeShape edge;
        edge.SetTwoSided(narrowed(arena_corner(side, wall)), narrowed(arena_corner(side, wall + 1)));
        walls->CreateFixture(&edge, 0)->SetFriction(0);
    }
}

void *create(int side, const Vec2 *places, int count) {
    auto *arena = new Arena;
    arena->world.SetContinuousPhysics(false);
    add_walls(arena->world, side);
    b2CircleShape circle;
    circle.m_radius = static_cast<float>(DISC_RADIUS);
    b2BodyDef moving;
    moving.type = b2_dynamicBody;
    moving.fixedRotation = true;
    for (int i = 0; i < count; i++) {
        moving.position = narrowed(places[i]);
        arena->bodies.push_back(arena->world.CreateBody(&moving));
        arena->bodies.back()->CreateFixture(&circle, 1)->SetFriction(0);
    }
    return arena;
}

b2Body *body_of(void *arena, int disc) {
    return static_cast<Arena *>(arena)->bodies[static_cast<size_t>(disc)];
}

Vec2 position(void *arena, int disc) {
    b2Vec2 at = body_of(arena, disc)->GetPosition();
    return vec(at.x, at.y);
}

void drive(void *arena, int disc, Vec2 goal) {
    body_of(arena, disc)->SetLinearVelocity(narrowed(velocity_towards(goal, position(arena, disc))));
}

void step(void *arena) {
    static_cast<Arena *>(arena)->world.Step(static_cast<float>(STEP_SECONDS), VELOCITY_ITERATIONS,
                                            POSITION_ITERATIONS);
}

void destroy(void *arena) {
    delete static_cast<Arena *>(arena);
}

} // namespace

const Engine BOX2D_ENGINE = {"Box2D", DISC_RADIUS, create, drive, step, position, destroy};
