// world:noise. What an agent makes of one is up to its brain: see lua/spar/perception.lua.
#include "map/walls.h"
#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "sim/drawing_lifetime.h"
#include "sim/world/queries.h"

static bool hears(const World *world, int slot, Vec2 at, double radius) {
    const Disc *disc = disc_at(world, slot);
    return vec_distance(at, disc->position) - disc->radius <= radius * world->rules.muffling ||
           walls_can_see(world->map, at, disc->position);
}

// An ally's noise must not hide one that the hearer has yet to think about.
static bool would_mask(const World *world, int slot, int team) {
    return relation_between(world, team, agent_at(world, slot)->team) == RELATION_ALLY &&
           mind_at(world, slot)->wakes & 1U << WAKE_NOISE;
}

// With the hearer on top.
static void set_heard(lua_State *L, Vec2 at, int source) {
    push_point(L, at);
    lua_pushnumber(L, seconds_from_ticks(world_of(L)->tick));
    lua_setfield(L, -2, "time");
    lua_pushvalue(L, source);
    lua_setfield(L, -2, "source");
    lua_setiuservalue(L, -2, OWN_HEARD);
}

static int world_noise(lua_State *L) {
    enum { USUAL_RADIUS = 10, SHOWN_TICKS = 20 };
    static const char *const OPTIONS[] = {"radius", "source", NULL};
    World *world = check_world(L);
    Vec2 at = check_point(L, 2);
    int first = check_options(L, 4, "noise option", OPTIONS);
    double radius = lesser(optional_number(L, first, "radius", 0, INFINITY, USUAL_RADIUS), 4 * WORLD_EXTENT);
    Filter others = ANYONE;
    others.left_out = optional_agent(L, first + 1, "source").id;
    int team = others.left_out ? handle_team(world, lua_touserdata(L, first + 1)) : NO_TEAM;
    const IntList *near = query_near(world, at, radius, &others);
    lua_newtable(L);
    for (int i = 0, count = 0; i < near->count; i++) {
        if (!hears(world, near->items[i], at, radius)) continue;
        push_agent(L, agent_ref(world, near->items[i]));
        if (!would_mask(world, near->items[i], team)) set_heard(L, at, first + 1);
        mind_wake(world, near->items[i], WAKE_NOISE);
        lua_rawseti(L, -2, ++count);
    }
    if (script_of(L)->options.watched)
        drawings_add(world, &(Drawing){.kind = DRAWING_CIRCLE,
                                       .from.at = at,
                                       .amount = radius,
                                       .rgba = 0xffffff28,
                                       .ends = world->tick + SHOWN_TICKS});
    return 1;
}

const Method NOISE_METHODS[] = {{"noise", world_noise, 3}, {NULL, NULL, 0}};
