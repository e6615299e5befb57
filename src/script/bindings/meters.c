// An agent's meters.
#include "sim/meters.h"
#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "script/sandbox/blame.h"

const MeterSpec *check_meter(lua_State *L, int index) {
    const RobotSpec *robot = &world_of(L)->robot_specs.items[handle_robot(world_of(L), check_self(L))];
    const char *name = check_name(L, index, "the meter's name"), *names[METER_LIMIT + 1] = {0};
    const MeterSpec *meter = meter_find(robot, hash_string(0, name));
    if (meter) return meter;
    if (robot->meter_count == 0)
        blame_raise(L, "the robot \"%s\" has no meters; give it meters = { %s = { max = 100 } }",
                    robot->name.text, name);
    for (int i = 0; i < robot->meter_count; i++)
        names[i] = robot->meters[i].name;
    refuse_name(L, "meter", name, names);
}

// The dead have nothing left.
static int agent_meter(lua_State *L) {
    const MeterSpec *meter = check_meter(L, 2);
    int slot = living_self(L);
    push_number(L, slot < 0 ? 0 : meter_value(world_of(L), slot, meter));
    return 1;
}

static int order_set_meter(lua_State *L) {
    const MeterSpec *meter = check_meter(L, 2);
    double value = check_number(L, 3, "the meter's value", -INFINITY, INFINITY);
    int slot = living_self(L);
    if (slot >= 0) meter_set(world_of(L), slot, meter, value);
    return push_done(L, slot);
}

const Method METER_METHODS[] = {
    {"meter", agent_meter, 1}, {"set_meter", order_set_meter, 2}, {NULL, NULL, 0}};
