// The methods that only read a world. internal/rows.gd names the items of the rows that they give.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "godot/extension/core.h"

static Variant *get_tick(const Call *call) {
    return make_integer(call->scope, spar_tick(call->world));
}

static Variant *is_halted(const Call *call) {
    return make_flag(call->scope, spar_is_halted(call->world));
}

static Variant *get_winner(const Call *call) {
    return make_text(call->scope, spar_winner(call->world));
}

static Variant *get_hash(const Call *call) {
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, spar_hash(call->world));
    return make_text(call->scope, text);
}

static Variant *get_agent(const Call *call) {
    SparAgentState state;
    if (!spar_get_agent(call->world, agent_at(call, 0), &state)) return NULL;
    return make_row(call->scope, "ssssiiifffffffffffff", state.robot, state.team, state.action, state.state,
                    (int64_t)state.phase, (int64_t)state.target.id, (int64_t)state.has_goal, state.x, state.y,
                    state.facing, state.height, state.radius, state.health, state.full_health,
                    state.time_left, state.progress, state.wish_x, state.wish_y, state.goal_x, state.goal_y);
}

// A crowd would be slow to read one by one. Each has gone on by the given share of a tick.
static Variant *get_poses(const Call *call) {
    enum { NUMBERS = 5 };
    int count = 0;
    const SparAgent *agents = spar_get_agents(call->world, &count);
    double seconds = number_at(call, 0) / SPAR_TICKS_PER_SECOND;
    Variant *poses = make_array(call->scope, TYPE(PACKED_FLOAT64_ARRAY), NUMBERS * (size_t)count);
    if (count == 0) return poses;
    double *next = engine.packed_float64_array_operator_index(inside(poses, TYPE(PACKED_FLOAT64_ARRAY)), 0);
    for (int i = 0; i < count; i++, next += NUMBERS) {
        SparAgentState state;
        spar_get_agent(call->world, agents[i], &state);
        double pose[NUMBERS] = {agents[i].id, state.x + state.vx * seconds, state.y + state.vy * seconds,
                                state.facing, state.height};
        memcpy(next, pose, sizeof pose);
    }
    return poses;
}

static Variant *get_attacks(const Call *call) {
    int count = 0;
    const SparAttack *attacks = spar_get_attacks(call->world, &count);
    Variant *rows = make_array(call->scope, TYPE(ARRAY), (size_t)count);
    for (int i = 0; i < count; i++) {
        const SparAttack *attack = &attacks[i];
        set_item(rows, (size_t)i,
                 make_row(call->scope, "siiiifffffff", attack->action,
                          (int64_t)spar_attack_id(call->world, i), (int64_t)attack->source.id,
                          (int64_t)attack->phase, (int64_t)attack->is_shot, attack->x, attack->y,
                          attack->facing, attack->reach, attack->arc, attack->width, attack->time_left));
    }
    return rows;
}

static Variant *get_events(const Call *call) {
    int count = 0;
    const SparEvent *events = spar_get_events(call->world, &count);
    Variant *rows = make_array(call->scope, TYPE(ARRAY), (size_t)count);
    for (int i = 0; i < count; i++) {
        const SparEvent *event = &events[i];
        set_item(rows, (size_t)i,
                 make_row(call->scope, "iiiiifffss", (int64_t)event->kind, (int64_t)event->agent.id,
                          (int64_t)event->target.id, (int64_t)event->source.id,
                          (int64_t)spar_event_id(call->world, i), event->x, event->y, event->amount,
                          event->action, event->name));
    }
    return rows;
}

static Variant *get_value(const Call *call) {
    SparValue value;
    return spar_get(call->world, agent_at(call, 0), text_at(call, 1), &value) ? wrap_value(call, &value)
                                                                              : NULL;
}

static Variant *get_detail(const Call *call) {
    SparValue value;
    const char *path = text_at(call, 1);
    bool is_read = spar_get_detail(call->world, (int)number_at(call, 0), path ? path : "", &value);
    return is_read ? wrap_value(call, &value) : NULL;
}

static Variant *serialize(const Call *call) {
    size_t size = 0;
    const void *bytes = spar_serialize(call->world, agent_at(call, 0), &size);
    return bytes ? make_bytes(call->scope, bytes, size) : NULL;
}

const CoreMethod CORE_READINGS[] = {
    {"get_tick", 0, get_tick},       {"is_halted", 0, is_halted},   {"get_winner", 0, get_winner},
    {"get_hash", 0, get_hash},       {"get_agent", 1, get_agent},   {"get_poses", 1, get_poses},
    {"get_attacks", 0, get_attacks}, {"get_events", 0, get_events}, {"get_value", 2, get_value},
    {"get_detail", 2, get_detail},   {"serialize", 1, serialize},   {NULL, 0, NULL}};
