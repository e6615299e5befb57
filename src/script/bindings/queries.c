#include "script/bindings/queries.h"

#include "map/walls.h"
#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "sim/combat/projectiles.h"

static Filter check_filter(lua_State *L, int index) {
    static const char *const KEYS[] = {"team", "robot", "enemies_of", "allies_of", NULL};
    Filter filter = ANYONE;
    if (lua_isnoneornil(L, index)) return filter;
    const World *world = world_of(L);
    int first = check_options(L, index, "filter", KEYS);
    if (!lua_isnil(L, first)) filter.team = find_team(L, check_name(L, first, "team"));
    if (!lua_isnil(L, first + 1)) filter.robot = check_robot(L, first + 1);
    if (!lua_isnil(L, first + 2))
        filter.enemies_of = handle_team(world, check_agent(L, first + 2, "enemies_of"));
    if (!lua_isnil(L, first + 3)) {
        const Handle *ally = check_agent(L, first + 3, "allies_of");
        filter.allies_of = handle_team(world, ally);
        filter.left_out = ally->ref.id;
    }
    filter.nobody = filter.team == NO_TEAM || filter.enemies_of == NO_TEAM || filter.allies_of == NO_TEAM;
    return filter;
}

static int push_agents(lua_State *L, const IntList *slots) {
    push_slot(L, SLOT_HANDLES);
    lua_createtable(L, slots->count, 0);
    for (int i = 0; i < slots->count; i++) {
        lua_rawgeti(L, -2, slots->items[i] + 1);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int world_agents(lua_State *L) {
    World *world = check_world(L);
    Filter filter = check_filter(L, 2);
    return push_agents(L, query_all(world, &filter));
}

static double check_radius(lua_State *L, int index) {
    return lesser(check_number(L, index, "the radius", 0, INFINITY), 4 * WORLD_EXTENT);
}

static int world_near(lua_State *L) {
    World *world = check_world(L);
    Vec2 centre = check_point(L, 2);
    double radius = check_radius(L, 4);
    Filter filter = check_filter(L, 5);
    return push_agents(L, query_near(world, centre, radius, &filter));
}

static int world_nearest(lua_State *L) {
    World *world = check_world(L);
    Vec2 point = check_point(L, 2);
    Filter filter = check_filter(L, 4);
    int slot = query_nearest(world, point, &filter);
    push_agent(L, slot < 0 ? (AgentRef){0} : agent_ref(world, slot));
    return 1;
}

Filter enemies_of(const World *world, const Handle *handle) {
    Filter filter = ANYONE;
    filter.enemies_of = handle_team(world, handle);
    filter.nobody = filter.enemies_of == NO_TEAM;
    return filter;
}

AgentRef nearest_enemy_of(World *world, const Handle *handle) {
    Filter filter = enemies_of(world, handle);
    int slot = query_nearest(world, handle_position(world, handle), &filter);
    return slot < 0 ? (AgentRef){0} : agent_ref(world, slot);
}

static int agent_nearest_enemy(lua_State *L) {
    push_agent(L, nearest_enemy_of(world_of(L), check_self(L)));
    return 1;
}

static int agent_enemies_within(lua_State *L) {
    World *world = world_of(L);
    const Handle *self = check_self(L);
    Filter filter = enemies_of(world, self);
    return push_agents(L, query_near(world, handle_position(world, self), check_radius(L, 2), &filter));
}

static int world_raycast(lua_State *L) {
    World *world = check_world(L);
    Vec2 from = check_point(L, 2), to = check_point(L, 4);
    Filter filter = check_filter(L, 6);
    RayHit hit = query_raycast(world, from, to, &filter);
    if (hit.share > 1) {
        lua_pushnil(L);
        return 1;
    }
    push_point(L, vec_lerp(from, to, hit.share));
    set_number(L, "distance", vec_distance(from, to) * hit.share);
    push_agent(L, hit.slot < 0 ? (AgentRef){0} : agent_ref(world, hit.slot));
    lua_setfield(L, -2, "agent");
    return 1;
}

static int world_has_line(lua_State *L) {
    const World *world = check_world(L);
    Vec2 from = check_point(L, 2), to = check_point(L, 4);
    lua_pushboolean(L, walls_can_see(world->map, from, to));
    return 1;
}

static int world_projectiles(lua_State *L) {
    const World *world = check_world(L);
    AgentRef victim = optional_agent(L, 2, "whom they could hurt");
    double metres = optional_number(L, 3, "the distance", 0, INFINITY, INFINITY);
    lua_createtable(L, victim.id ? 0 : world->projectiles.count, 0);
    for (int i = 0, listed = 0; i < world->projectiles.count; i++) {
        const Projectile *shot = &world->projectiles.items[i];
        if (victim.id &&
            !(agent_lives(world, victim) &&
              vec_distance_squared(shot->at, disc_at(world, victim.slot)->position) <= metres * metres &&
              projectile_endangers(world, shot, victim.slot)))
            continue;
        push_point(L, shot->at);
        set_number(L, "vx", shot->heading.x * shot->hit.shot.speed);
        set_number(L, "vy", shot->heading.y * shot->hit.shot.speed);
        push_agent(L, shot->shooter);
        lua_setfield(L, -2, "source");
        push_action(L, shot->action);
        lua_setfield(L, -2, "action");
        lua_rawseti(L, -2, ++listed);
    }
    return 1;
}

const Method QUERY_METHODS[] = {
    {"projectiles", world_projectiles, 2},
    {"agents", world_agents, 1},
    {"near", world_near, 4},
    {"nearest", world_nearest, 3},
    {"raycast", world_raycast, 5},
    {"has_line", world_has_line, 4},
    {NULL, NULL, 0},
};

const Method ENEMY_METHODS[] = {
    {"nearest_enemy", agent_nearest_enemy, 0}, {"enemies_within", agent_enemies_within, 1}, {NULL, NULL, 0}};
