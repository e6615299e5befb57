// agent:resume, which sets up a moment in the middle of a fight.
#include "sim/resume.h"
#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "script/sandbox/blame.h"
#include "sim/meters.h"

static Tick check_ticks(lua_State *L, int index, const char *what) {
    return ticks_from_seconds(check_number(L, index, what, 0, SECONDS_MOST));
}

static void resume_cooldowns(lua_State *L, int slot, int index) {
    if (!lua_istable(L, index)) refuse_value(L, index, "cooldowns", "a table from actions to seconds");
    // In the order of the actions, which Lua's own `next` does not keep to.
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        check_action(L, lua_gettop(L) - 1);
    for (int action = 0; action < world_of(L)->action_specs.count; action++, lua_pop(L, 1)) {
        push_action(L, action);
        if (lua_rawget(L, index) != LUA_TNIL)
            resume_cooldown(world_of(L), slot, action, check_ticks(L, lua_gettop(L), "a cooldown"));
    }
}

static void resume_meters(lua_State *L, int slot, int index) {
    if (!lua_istable(L, index)) refuse_value(L, index, "meters", "a table from names to values");
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        check_meter(L, lua_gettop(L) - 1);
    const RobotSpec *robot = robot_at(world_of(L), slot);
    for (const MeterSpec *meter = robot->meters; meter < robot->meters + robot->meter_count;
         meter++, lua_pop(L, 1))
        if (lua_getfield(L, index, meter->name) != LUA_TNIL)
            meter_restore(world_of(L), slot, meter, check_number(L, -1, "a meter's value", 0, INFINITY));
}

static int order_resume(lua_State *L) {
    static const char *const OPTIONS[] = {"action",    "target", "time_left", "stunned",
                                          "cooldowns", "meters", "at",        NULL};
    int slot = living_self(L), first = check_options(L, 2, "resume option", OPTIONS);
    AgentRef target = optional_agent(L, first + 1, "the target");
    if (lua_isnil(L, first) && (target.id || !lua_isnil(L, first + 2) || !lua_isnil(L, first + 6)))
        blame_raise(L, "target, time_left and at describe an action, so give the action too");
    if (slot < 0 || (target.id && !agent_lives(world_of(L), target))) return push_done(L, -1);
    if (!lua_isnil(L, first)) {
        int action = check_action(L, first);
        Vec2 spot = lua_isnil(L, first + 6) ? vec(0, 0) : check_point_table(L, first + 6, "at");
        resume_action(world_of(L), slot, action, target, lua_isnil(L, first + 6) ? NULL : &spot,
                      check_ticks(L, first + 2, "time_left"));
    }
    if (!lua_isnil(L, first + 3)) resume_stun(world_of(L), slot, check_ticks(L, first + 3, "stunned"));
    if (!lua_isnil(L, first + 4)) resume_cooldowns(L, slot, first + 4);
    if (!lua_isnil(L, first + 5)) resume_meters(L, slot, first + 5);
    return push_done(L, slot);
}

const Method RESUME_METHODS[] = {{"resume", order_resume, 1}, {NULL, NULL, 0}};
