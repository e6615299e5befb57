// The methods that change a world. Unless it says otherwise, each returns whether it has worked.
#include "godot/extension/core.h"

// Each with the number of its arguments, and the call that it makes.
#define EACH_ORDER(DO)                                                                                       \
    DO(step, 0, spar_step(world, NULL))                                                                      \
    DO(reload, 0, spar_reload(world, NULL))                                                                  \
    DO(prepare, 1, spar_preload(world, TEXT(0)))                                                             \
    DO(remove, 1, spar_remove(world, AGENT(0)))                                                              \
    DO(end_shot, 1, spar_end_shot(world, (uint32_t)NUMBER(0)))                                               \
    DO(end_hazard, 1, spar_end_hazard(world, (uint32_t)NUMBER(0)))                                           \
    DO(end_phase, 1, spar_end_phase(world, AGENT(0)))                                                        \
    DO(set_host_moved, 2, spar_set_host_moved(world, AGENT(0), FLAG(1)))                                     \
    DO(set_host_judged, 2, spar_set_host_judged(world, AGENT(0), FLAG(1)))                                   \
    DO(set_pose, 4, spar_set_pose(world, AGENT(0), NUMBER(1), NUMBER(2), NUMBER(3)))                         \
    DO(set_height, 2, spar_set_height(world, AGENT(0), NUMBER(1)))                                           \
    DO(set_cell, 3, spar_set_cell(world, (int)NUMBER(0), (int)NUMBER(1), FLAG(2)))                           \
    DO(set_input, 3, spar_set_input(world, NUMBER(0), NUMBER(1), TEXT(2)))                                   \
    DO(set_right_stick, 2, spar_set_right_stick(world, NUMBER(0), NUMBER(1)))                                \
    DO(set_pointer, 2, spar_set_pointer(world, NUMBER(0), NUMBER(1)))                                        \
    DO(act, 3, spar_act(world, AGENT(0), TEXT(1), AGENT(2)))                                                 \
    DO(report_hit, 3, spar_report_hit(world, AGENT(0), AGENT(1), TEXT(2)))                                   \
    DO(damage, 3, spar_damage(world, AGENT(0), NUMBER(1), AGENT(2)))                                         \
    DO(set_value, 3, spar_set(world, AGENT(0), TEXT(1), value_at(call, 2)))                                  \
    DO(emit, 3, spar_emit(world, AGENT(0), TEXT(1), value_at(call, 2)))

#define AGENT(index) agent_at(call, index)
#define FLAG(index) flag_at(call, index)
#define NUMBER(index) number_at(call, index)
#define TEXT(index) text_at(call, index)

static const SparValue *value_at(const Call *call, int index) {
    SparValue *value = scope_allocate(call->scope, sizeof *value);
    *value = value_from_variant(call->scope, call->world, call->arguments[index]);
    return value;
}

#define DEFINE(name, arguments, expression)                                                                  \
    static Variant *order_##name(const Call *call) {                                                         \
        SparWorld *world = call->world;                                                                      \
        return make_flag(call->scope, expression);                                                           \
    }
EACH_ORDER(DEFINE)

// The new agent's id, or 0.
static Variant *spawn(const Call *call) {
    return make_integer(call->scope, spar_spawn(call->world, TEXT(0), TEXT(1), NUMBER(2), NUMBER(3)).id);
}

// An Array of the result, or null.
static Variant *run_lua(const Call *call) {
    SparValue result;
    return spar_run_lua(call->world, AGENT(0), TEXT(1), value_at(call, 2), &result)
               ? wrap_value(call, &result)
               : NULL;
}

// The id of the agent that was added, 0 for a whole world, or null.
static Variant *deserialize(const Call *call) {
    size_t size = 0;
    const void *bytes = bytes_of(call->arguments[0], &size);
    SparAgent agent = {0};
    return spar_deserialize(call->world, bytes, size, &agent) ? make_integer(call->scope, agent.id) : NULL;
}

// How many steps are due, and the share of the next that has passed.
static Variant *due(const Call *call) {
    double share = 0;
    int64_t steps = spar_due(call->world, NUMBER(0), &share);
    return make_row(call->scope, "if", steps, share);
}

#define LIST(name, arguments, expression) {#name, arguments, order_##name},
const CoreMethod CORE_ORDERS[] = {{"spawn", 4, spawn},
                                  {"run_lua", 3, run_lua},
                                  {"deserialize", 1, deserialize},
                                  {"due", 1, due},
                                  EACH_ORDER(LIST){NULL, 0, NULL}};
