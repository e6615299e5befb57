// DetourCrowd on a navigation mesh of one square, with the obstacle avoidance that it has by default.
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <array>
#include <cmath>
#include <vector>

// The project's headers are C, whose compound literals C++ has only as an extension.
#pragma GCC diagnostic ignored "-Wpedantic"
extern "C" {
#include "engine.h"
}

namespace {

constexpr float HEIGHT = 2;

struct Arena {
    dtNavMesh mesh;
    dtCrowd crowd;
    dtPolyRef square = 0;
    std::vector<Vec2> goals;
};

std::array<float, 3> on_the_floor(Vec2 v) {
    return {static_cast<float>(v.x), 0, static_cast<float>(v.y)};
}

void lay_square(Arena &arena, int side) {
    const auto far = static_cast<unsigned short>(side);
    const unsigned short corners[] = {0, 0, 0, 0, 0, far, far, 0, far, far, 0, 0};
    const unsigned short polygon[] = {0, 1, 2, 3, 0xffff, 0xffff, 0xffff, 0xffff}, flags = 1;
    const unsigned char area = 0;
    dtNavMeshCreateParams square{};
    square.verts = corners;
    square.vertCount = square.nvp = 4;
    square.polys = polygon;
    square.polyFlags = &flags;
    square.polyAreas = &area;
    square.polyCount = 1;
    square.bmax[0] = square.bmax[2] = far;
    square.bmax[1] = square.walkableHeight = HEIGHT;
    square.cs = square.ch = square.walkableClimb = 1;
    unsigned char *data = nullptr;
    int size = 0;
    dtCreateNavMeshData(&square, &data, &size);
    arena.mesh.init(data, size, DT_TILE_FREE_DATA);
    arena.square = arena.mesh.getPolyRefBase(arena.mesh.getTileAt(0, 0, 0));
}

void *create(int side, const Vec2 *places, int count) {
    auto *arena = new Arena;
    lay_square(*arena, side);
    dtCrowdAgentParams person{};
    person.radius = static_cast<float>(PEDESTRIAN_RADIUS);
    person.height = HEIGHT;
    person.maxSpeed = static_cast<float>(PEDESTRIAN_SPEED);
    // These two are as in Recast's own demo.
    person.maxAcceleration = 8;
    person.collisionQueryRange = 12 * person.radius;
    person.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
    arena->crowd.init(count, person.radius, &arena->mesh);
    arena->goals.assign(places, places + count);
    for (int i = 0; i < count; i++)
        arena->crowd.addAgent(on_the_floor(places[i]).data(), &person);
    return arena;
}

void drive(void *context, int disc, Vec2 goal) {
    auto *arena = static_cast<Arena *>(context);
    Vec2 &known = arena->goals[static_cast<size_t>(disc)];
    if (vec_distance_squared(known, goal) > 0)
        arena->crowd.requestMoveTarget(disc, arena->square, on_the_floor(goal).data());
    known = goal;
}

void step(void *arena) {
    static_cast<Arena *>(arena)->crowd.update(static_cast<float>(STEP_SECONDS), nullptr);
}

Vec2 position(void *arena, int disc) {
    const float *at = static_cast<Arena *>(arena)->crowd.getAgent(disc)->npos;
    return vec(at[0], at[2]);
}

void destroy(void *arena) {
    delete static_cast<Arena *>(arena);
}

} // namespace

const Engine DETOUR_ENGINE = {"Detour", PEDESTRIAN_RADIUS, create, drive, step, position, destroy};
