// The ways in which a scenario's script lets time pass.
#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "script/sandbox/blame.h"
#include "sim/world/sides.h"

static void check_may_wait(lua_State *L) {
    check_world(L);
    if (L != script_of(L)->progress->thread)
        blame_raise(L,
                    "only the scenario's script can wait; a brain, hook, handler or coroutine must return");
}

// When the script is woken it goes on in `then`, with its stack as it left it.
static int sleep_for(lua_State *L, Tick ticks, lua_KFunction then) {
    Progress *progress = script_of(L)->progress;
    if (!lua_isyieldable(L)) blame_raise(L, "the script cannot wait inside a condition, hook or sort");
    progress->wake_at = world_of(L)->tick + ticks;
    progress->waiting = true;
    return lua_yieldk(L, 0, 0, then);
}

static int world_wait(lua_State *L) {
    check_may_wait(L);
    Tick ticks = ticks_from_seconds(lesser(check_number(L, 2, "seconds", 0, INFINITY), SECONDS_MOST));
    return ticks > 0 ? sleep_for(L, ticks, NULL) : 0;
}

static int world_step(lua_State *L) {
    check_may_wait(L);
    double ticks = optional_number(L, 2, "ticks", 0, SECONDS_MOST, 1);
    if (ticks != floor(ticks)) refuse_value(L, 2, "ticks", "a whole number");
    return ticks > 0 ? sleep_for(L, (Tick)ticks, NULL) : 0;
}

// Replaces the timeout at `index`, the last argument, with the tick at which it runs out.
static void set_deadline(lua_State *L, int index) {
    double seconds = lesser(optional_number(L, index, "the timeout", 0, INFINITY, INFINITY), SECONDS_MOST);
    lua_settop(L, index - 1);
    lua_pushinteger(L, world_of(L)->tick + ticks_from_seconds(seconds));
}

static int poll_condition(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    lua_pushvalue(L, 2);
    lua_call(L, 0, 1);
    bool met = lua_toboolean(L, -1);
    lua_pop(L, 1);
    if (!met && world_of(L)->tick < lua_tointeger(L, 3)) return sleep_for(L, 1, poll_condition);
    lua_pushboolean(L, met);
    return 1;
}

static int world_wait_until(lua_State *L) {
    check_may_wait(L);
    if (!lua_isfunction(L, 2)) refuse_value(L, 2, "the condition", "a function");
    set_deadline(L, 3);
    return poll_condition(L, LUA_OK, 0);
}

static int poll_winner(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    const World *world = world_of(L);
    const Stage *stage = &script_of(L)->progress->stage;
    bool was_ended = stage->finished && !stage->finished_itself && !script_of(L)->progress->beside.has_turn;
    int winner = was_ended ? stage->winner : NO_TEAM;
    if (winner == NO_TEAM && !world_is_decided(world, &winner) && !was_ended &&
        world->tick < lua_tointeger(L, 2))
        return sleep_for(L, 1, poll_winner);
    lua_pushstring(L, winner == NO_TEAM ? NULL : world->teams.items[winner].name.text);
    return 1;
}

static int world_wait_for_winner(lua_State *L) {
    check_may_wait(L);
    set_deadline(L, 2);
    return poll_winner(L, LUA_OK, 0);
}

const Method WAIT_METHODS[] = {
    {"wait", world_wait, 1},
    {"step", world_step, 1},
    {"wait_until", world_wait_until, 2},
    {"wait_for_winner", world_wait_for_winner, 1},
    {NULL, NULL, 0},
};
