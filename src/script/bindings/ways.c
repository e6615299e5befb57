#include "script/bindings/ways.h"

#include "map/walls.h"
#include "script/bindings/arguments.h"
#include "sim/steering/detours.h"
#include "sim/steering/hazard_avoidance.h"

typedef struct {
    Vec2 from, to;
    double radius;
} Way;

static Way check_way(lua_State *L, double usual_radius) {
    Vec2 from = check_point(L, 2), to = check_point(L, 4);
    return (Way){from, to,
                 greater(optional_number(L, 6, "the radius", 0, RADIUS_MOST, usual_radius), RADIUS_LEAST)};
}

static int world_is_clear(lua_State *L) {
    const World *world = check_world(L);
    Way way = check_way(L, 0);
    lua_pushboolean(L, walls_clear(world->map, way.from, way.to, way.radius));
    return 1;
}

static bool is_clear_for(const World *world, int slot, Way way) {
    Wayfarer who = {world, slot, way.radius};
    return walls_clear(world->map, way.from, way.to, way.radius) &&
           (world->hazards.count == 0 || slot < 0 || hazard_is_safe_along(&who, way.from, way.to));
}

static int agent_is_clear(lua_State *L) {
    int slot = living_self(L);
    lua_pushboolean(L, is_clear_for(world_of(L), slot, check_way(L, 0)));
    return 1;
}

bool has_room_by(const World *world, int slot, Vec2 centre, Vec2 place, double radius) {
    return is_clear_for(world, slot, (Way){place, place, greater(radius, RADIUS_LEAST)}) &&
           is_clear_for(world, slot, (Way){place, centre, RADIUS_LEAST});
}

bool can_walk_straight(const World *world, const Handle *self, Vec2 to) {
    Way way = {handle_position(world, self), to, greater(handle_radius(world, self), RADIUS_LEAST)};
    return is_clear_for(world, agent_lives(world, self->ref) ? self->ref.slot : -1, way);
}

static int agent_has_clear_way_to(lua_State *L) {
    const World *world = world_of(L);
    const Handle *self = check_self(L);
    Vec2 from = handle_position(world, self), to = handle_position(world, check_agent(L, 2, "the other"));
    Wayfarer line = {world, self->ref.slot, 0};
    bool minds =
        world->hazards.count > 0 && agent_lives(world, self->ref) && agent_minds_hazards(world, line.slot);
    lua_pushboolean(L, (!world->map || walls_clear(world->map, from, to, RADIUS_LEAST)) &&
                           (!minds || hazard_is_safe_along(&line, from, to)));
    return 1;
}

// For the agent in `slot`, or with -1 for nobody.
static int find_path(lua_State *L, int slot, Way way) {
    World *world = world_of(L);
    Path *path = &world->scratch.path;
    if (!path_find(&world->scratch.finder, world->map, way.from, way.to, way.radius, path)) {
        lua_pushnil(L);
        return 1;
    }
    Wayfarer who = {world, slot, way.radius};
    Wait wait = {0};
    if (slot >= 0 && detour_improve(&who, &world->scratch.finder, path))
        wait = detour_wait_on(&who, path->items[0], path->items + 1, path->count - 1);
    lua_createtable(L, path->count, 0);
    for (int i = 0; i < path->count; i++) {
        push_point(L, path->items[i]);
        lua_rawseti(L, -2, i + 1);
    }
    if (wait.wait == 0) return 1;
    push_point(L, wait.at);
    set_number(L, "seconds", wait.wait / hazard_pace(&who) / TICKS_PER_SECOND);
    return 2;
}

static int world_path(lua_State *L) {
    static const double BODY_RADIUS = 0.4;
    check_world(L);
    return find_path(L, -1, check_way(L, BODY_RADIUS));
}

static int agent_path(lua_State *L) {
    int slot = living_self(L);
    return find_path(L, slot, check_way(L, slot >= 0 ? disc_at(world_of(L), slot)->radius : 0));
}

static int agent_is_safe_at(lua_State *L) {
    int slot = living_self(L);
    Vec2 point = check_point(L, 2);
    Wayfarer who = slot >= 0 ? wayfarer_of(world_of(L), slot) : (Wayfarer){0};
    lua_pushboolean(L, slot < 0 || hazard_is_safe_at(&who, point));
    return 1;
}

static int agent_detour(lua_State *L) {
    int slot = living_self(L);
    Vec2 way = check_point(L, 2);
    if (slot >= 0 && world_of(L)->hazards.count > 0) way = hazard_veer(world_of(L), slot, way, INFINITY);
    push_number(L, way.x);
    push_number(L, way.y);
    return 2;
}

const Method WAY_METHODS[] = {{"is_clear", world_is_clear, 5}, {"path", world_path, 5}, {NULL, NULL, 0}};

const Method AVOIDANCE_METHODS[] = {{"is_clear", agent_is_clear, 5},
                                    {"path", agent_path, 5},
                                    {"has_clear_way_to", agent_has_clear_way_to, 1},
                                    {"is_safe_at", agent_is_safe_at, 2},
                                    {"detour", agent_detour, 2},
                                    {NULL, NULL, 0}};
