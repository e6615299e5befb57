// What spar's own brains ask at every thought, each in one call. lua/spar/meta/native.lua describes them.
#include "map/walls.h"
#include "script/bindings/arguments.h"
#include "script/bindings/queries.h"
#include "script/bindings/ways.h"
#include "sim/steering/anchors.h"
#include "sim/steering/spacing.h"
#include "sim/world/queries.h"
#include "sim/world/status.h"

static const Handle *check_other(lua_State *L) {
    return check_agent(L, 2, "the other");
}

static int measure(lua_State *L) {
    const World *world = world_of(L);
    const Handle *self = check_self(L), *other = check_other(L);
    push_slot(L, SLOT_ROBOTS);
    lua_rawgeti(L, 3, handle_robot(world, self) + 1);
    lua_rawgeti(L, 3, handle_robot(world, other) + 1);
    push_number(L, vec_distance(handle_position(world, self), handle_position(world, other)));
    push_number(L, handle_radius(world, self));
    push_number(L, handle_radius(world, other));
    return 5;
}

static int can_walk_to(lua_State *L) {
    const World *world = world_of(L);
    lua_pushboolean(L, can_walk_straight(world, check_self(L), handle_position(world, check_other(L))));
    return 1;
}

static int room_by(lua_State *L) {
    const World *world = world_of(L);
    Vec2 centre = handle_position(world, check_self(L)), place = vec_add(centre, check_point(L, 2));
    const Handle *body = class_test(L, 4, &AGENT_CLASS);
    double radius = body ? handle_radius(world, body) : check_number(L, 4, "the radius", 0, RADIUS_MOST);
    int slot = body && agent_lives(world, body->ref) ? body->ref.slot : -1;
    lua_pushboolean(L, has_room_by(world, slot, centre, place, radius));
    return 1;
}

// A hero's target is its nearest enemy. Returns whether it is stunned.
static int target_nearest(lua_State *L) {
    AgentRef enemy = nearest_enemy_of(world_of(L), check_self(L));
    push_agent(L, enemy);
    handle_set_target(L, enemy);
    int slot = living_self(L);
    lua_pushboolean(L, slot >= 0 && agent_phase(world_of(L), slot) == PHASE_STUNNED);
    return 1;
}

// Whether it may walk, and whether it then has a guard up.
static int legs(lua_State *L) {
    const World *world = world_of(L);
    int slot = living_self(L);
    bool walks_on = slot >= 0 && action_lets_walk(world, slot);
    lua_pushboolean(L, walks_on || (slot >= 0 && acting_at(world, slot)->action == NO_ACTION));
    lua_pushboolean(L, walks_on && rules_of(world, acting_at(world, slot))->guards);
    return 2;
}

static int has_enemy_within(lua_State *L) {
    World *world = world_of(L);
    const Handle *self = check_self(L);
    Vec2 at = handle_position(world, self);
    double metres = check_number(L, 2, "the distance", 0, WORLD_EXTENT);
    Filter filter = enemies_of(world, self);
    const IntList *near = query_near(world, at, metres, &filter);
    bool has = false;
    for (int i = 0; i < near->count; i++)
        has |= vec_distance(at, disc_at(world, near->items[i])->position) <= metres;
    lua_pushboolean(L, has);
    return 1;
}

static int first_between(lua_State *L) {
    World *world = world_of(L);
    Vec2 from = handle_position(world, check_self(L)), to = handle_position(world, check_other(L));
    RayHit hit = query_raycast(world, from, to, &ANYONE);
    if (hit.slot < 0)
        lua_pushboolean(L, hit.share <= 1);
    else
        push_agent(L, agent_ref(world, hit.slot));
    return 1;
}

static int spacing(lua_State *L) {
    int slot = living_self(L);
    Spacing wanted = {.partner = check_other(L)->ref.id,
                      .gap = luaL_checknumber(L, 3),
                      .grip = luaL_checknumber(L, 4),
                      .team_room = check_number(L, 5, "the room", RADIUS_LEAST, WORLD_EXTENT)};
    wanted.other_room = wanted.gap;
    Vec2 push = slot < 0 ? vec(0, 0) : spacing_push(world_of(L), slot, &wanted);
    lua_pushnumber(L, push.x);
    lua_pushnumber(L, push.y);
    return 2;
}

static int standing(lua_State *L) {
    int slot = living_self(L);
    lua_pushboolean(L, slot >= 0);
    lua_pushboolean(L, slot >= 0 && agent_is_attacking(world_of(L), slot));
    return 2;
}

// For a robot that knows of every enemy.
static int keeps_target(lua_State *L) {
    World *world = world_of(L);
    int slot = living_self(L);
    if (slot < 0 || robot_at(world, slot)->has_senses) return 0;
    AgentRef target = agent_at(world, slot)->target;
    if (!agent_lives(world, target) || nearest_enemy_of(world, check_self(L)).id != target.id ||
        !can_walk_straight(world, check_self(L), disc_at(world, target.slot)->position))
        return 0;
    push_agent(L, target);
    lua_pushboolean(L, is_explaining(script_of(L), agent_at(world, slot)->id));
    return 2;
}

static int bearings(lua_State *L) {
    const World *world = world_of(L);
    int slot = living_self(L);
    const Handle *self = check_self(L), *target = check_other(L);
    Vec2 at = handle_position(world, self);
    bool is_held = slot >= 0 && anchor_is_held(world, slot);
    lua_pushboolean(L, !target->last && agent_at(world, target->ref.slot)->target.id == self->ref.id);
    lua_pushboolean(L, walls_clear(world->map, at, at,
                                   lesser(handle_radius(world, self) * luaL_checknumber(L, 3), RADIUS_MOST)));
    if (!is_held) return 2;
    lua_pushinteger(L, anchoring_at(world, slot)->layer);
    lua_pushnumber(L, vec_distance(anchor_held_position(world, slot), at));
    return 4;
}

void bind_native(lua_State *L) {
    sandbox_extend_core(L, (const luaL_Reg[]){{"measure", measure},
                                              {"can_walk_to", can_walk_to},
                                              {"target_nearest", target_nearest},
                                              {"has_enemy_within", has_enemy_within},
                                              {"has_room_by", room_by},
                                              {"legs", legs},
                                              {"first_between", first_between},
                                              {"spacing", spacing},
                                              {"standing", standing},
                                              {"keeps_target", keeps_target},
                                              {"bearings", bearings},
                                              {NULL, NULL}});
}
