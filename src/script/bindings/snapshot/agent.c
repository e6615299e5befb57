// What the core holds of one agent, as a table and back again. lua/spar/internal/snapshot adds the rest.
#include "script/bindings/handles.h"
#include "script/bindings/snapshot/layouts.h"
#include "script/sandbox/blame.h"
#include "script/stdlib/libraries.h"
#include "sim/agents.h"
#include "sim/contagion/carriers.h"
#include "sim/meters.h"
#include "sim/resume.h"
#include "sim/tempo.h"

static const Steering STANDING = {.facing = NAN};
static const Acting IDLE = {.action = NO_ACTION};
static const Cooldown NO_COOLDOWN = {.action = NO_ACTION};

static Agent fresh_agent(const World *world, int slot) {
    return (Agent){.health = agent_full_health(world, slot), .given_facing = NAN};
}

static void describe_body(lua_State *L, const World *world, int slot) {
    Agent fresh = fresh_agent(world, slot);
    fresh.aim = agent_at(world, slot)->heading;
    layout_describe_part(L, "body", AGENT_LAYOUT, agent_at(world, slot), &fresh);
    layout_describe_part(L, "motion", DISC_LAYOUT, disc_at(world, slot), &(Disc){0});
    layout_describe_part(L, "head", HEAD_LAYOUT, head_at(world, slot), &(Head){0});
    layout_describe_part(L, "witnessed", WITNESSED_LAYOUT, witnessed_at(world, slot), &(Witnessed){0});
    layout_describe_part(L, "thought", MIND_LAYOUT, mind_at(world, slot), &(Mind){0});
    layout_describe_part(L, "tempo", TEMPO_LAYOUT, tempo_at(world, slot), &(Tempo){.scale = 1});
}

static void restore_body(lua_State *L, World *world, int slot) {
    Agent agent = *agent_at(world, slot);
    agent.health = agent_full_health(world, slot);
    agent.given_facing = agent.aim.x = NAN;
    layout_read_part(L, "body", AGENT_LAYOUT, &agent);
    if (isnan(agent.aim.x)) agent.aim = agent.heading;
    *agent_at(world, slot) = agent;
    layout_read_part(L, "motion", DISC_LAYOUT, disc_at(world, slot));
    layout_read_part(L, "head", HEAD_LAYOUT, head_at(world, slot));
    layout_read_part(L, "witnessed", WITNESSED_LAYOUT, witnessed_at(world, slot));
    mind_forget(world, slot, WAKE_SPAWN);
    layout_read_part(L, "thought", MIND_LAYOUT, mind_at(world, slot));
}

static void describe_walk(lua_State *L, const World *world, int slot) {
    layout_describe_part(L, "walk", STEERING_LAYOUT, steering_at(world, slot), &STANDING);
    LAYOUT_DESCRIBE_LIST(L, "route", POINT_LAYOUT, lists_at(world, slot)->route, (Vec2){NAN, NAN});
    layout_describe_part(L, "traffic", TRAFFIC_LAYOUT, traffic_at(world, slot), &(Traffic){0});
    layout_describe_part(L, "detour", DETOUR_LAYOUT, detour_at(world, slot), &(Detour){0});
    layout_describe_part(L, "anchor", ANCHORING_LAYOUT, anchoring_at(world, slot), &(Anchoring){0});
}

static void restore_walk(lua_State *L, World *world, int slot) {
    *steering_at(world, slot) = STANDING;
    layout_read_part(L, "walk", STEERING_LAYOUT, steering_at(world, slot));
    LAYOUT_READ_LIST(L, "route", POINT_LAYOUT, lists_at(world, slot)->route, (Vec2){0})
    layout_read_part(L, "traffic", TRAFFIC_LAYOUT, traffic_at(world, slot));
    layout_read_part(L, "detour", DETOUR_LAYOUT, detour_at(world, slot));
    Anchoring held = {0};
    layout_read_part(L, "anchor", ANCHORING_LAYOUT, &held);
    resume_anchor(world, slot, held.target, held.layer, held.index);
}

// Of a running action's rules, only what overlays or its target have changed.
static void describe_action(lua_State *L, const World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    Acting aimed = {.action = NO_ACTION, .spot = acting->spot};
    layout_describe_part(L, "acting", ACTION_LAYOUT, acting->action == NO_ACTION ? &aimed : acting, &IDLE);
    layout_describe_part(L, "reeling", REELING_LAYOUT, acting, &IDLE);
    layout_describe_part(L, "danger", DANGER_LAYOUT, acting, &IDLE);
    LAYOUT_DESCRIBE_LIST(L, "cooldowns", COOLDOWN_LAYOUT, lists_at(world, slot)->cooldowns, NO_COOLDOWN);
    if (acting->action == NO_ACTION) return;
    const ActionRules *defined = &world->action_specs.items[acting->action].rules;
    layout_describe_part(L, "rules", RULES_LAYOUT, rules_of(world, acting), defined);
    layout_describe_part(L, "hit", HIT_LAYOUT, &rules_of(world, acting)->hit, &defined->hit);
    LAYOUT_DESCRIBE_LIST(L, "contacts", CONTACT_LAYOUT, lists_at(world, slot)->contacts, (Contact){0});
}

static void restore_cooldowns(lua_State *L, World *world, int slot) {
    for (int i = 0; layout_push_item(L, "cooldowns", i); i++, lua_pop(L, 1)) {
        Cooldown cooldown = NO_COOLDOWN;
        layout_read(L, COOLDOWN_LAYOUT, &cooldown, NULL);
        if (cooldown.action == NO_ACTION) blame_raise(L, "a cooldown needs its action");
        resume_cooldown(world, slot, cooldown.action, cooldown.ready_at - world->clock);
    }
}

static void restore_action(lua_State *L, World *world, int slot) {
    Acting acting = IDLE;
    acting.own_rules = acting_at(world, slot)->own_rules;
    acting.climax_at = acting.started_at = (int32_t)script_of(L)->time_shift;
    layout_read_part(L, "acting", ACTION_LAYOUT, &acting);
    layout_read_part(L, "reeling", REELING_LAYOUT, &acting);
    layout_read_part(L, "danger", DANGER_LAYOUT, &acting);
    restore_cooldowns(L, world, slot);
    if (acting.action != NO_ACTION && acting.stunned_until > world->clock)
        blame_raise(L, "an agent that is stunned can have no running action");
    if (!agent_exists(world, acting.target)) acting.target = (AgentRef){0};
    *acting_at(world, slot) = acting;
    if (acting.action == NO_ACTION) return;
    ActionRules rules = world->action_specs.items[acting.action].rules;
    layout_read_part(L, "rules", RULES_LAYOUT, &rules);
    layout_read_part(L, "hit", HIT_LAYOUT, &rules.hit);
    action_set_rules(world, slot, &rules);
    LAYOUT_READ_LIST(L, "contacts", CONTACT_LAYOUT, lists_at(world, slot)->contacts, (Contact){0})
}

// It may be that of a robot that the agent once was.
static const char *name_of_meter(const World *world, int slot, uint64_t key) {
    const MeterSpec *meter = meter_find(robot_at(world, slot), key);
    for (int robot = 0; !meter && robot < world->robot_specs.count; robot++)
        meter = meter_find(&world->robot_specs.items[robot], key);
    return meter ? meter->name : NULL;
}

static void describe_meters(lua_State *L, const World *world, int slot) {
    const AgentLists *lists = lists_at(world, slot);
    lua_newtable(L);
    for (int i = 0; i < lists->meters.count; i++) {
        UsedMeter used = {lists->meters.items[i], i};
        const char *name = name_of_meter(world, slot, used.level.key);
        if (name) layout_describe_part(L, name, METER_LAYOUT, &used, &(UsedMeter){.level.value = NAN});
    }
    layout_file(L, "meters");
}

static void restore_meters(lua_State *L, World *world, int slot) {
    enum { METERS_MOST = 64 };
    UsedMeter all[METERS_MOST];
    int count = 0, type = lua_getfield(L, -1, "meters"), meters = lua_gettop(L);
    if (type != LUA_TNIL && type != LUA_TTABLE) refuse_value(L, meters, "meters", "a table");
    if (type == LUA_TTABLE) library_push_visitor(L, meters);
    for (; type == LUA_TTABLE && count < METERS_MOST; lua_settop(L, meters + 1)) {
        lua_pushvalue(L, meters + 1);
        lua_call(L, 0, 2);
        if (lua_isnil(L, -2)) break;
        UsedMeter used = {
            {hash_string(0, check_name(L, meters + 2, "a meter's name")), NAN, script_of(L)->time_shift}, 0};
        layout_read(L, METER_LAYOUT, &used, NULL);
        if (isnan(used.level.value)) continue;
        int at = count++;
        for (; at > 0 && all[at - 1].place > used.place; at--)
            all[at] = all[at - 1];
        all[at] = used;
    }
    LIST_RESIZE(lists_at(world, slot)->meters, count);
    for (int i = 0; i < count; i++)
        lists_at(world, slot)->meters.items[i] = all[i].level;
    lua_settop(L, meters - 1);
}

// It may be dead.
static int check_present(lua_State *L) {
    const Handle *handle = check_self(L);
    if (handle->last) blame_raise(L, "the agent is dead");
    return handle->ref.slot;
}

// It comes before the rest, since overlays end by the agent's own clock.
static int core_restore_tempo(lua_State *L) {
    World *world = world_of(L);
    int slot = check_present(L);
    Tick shift = script_of(L)->time_shift;
    Tempo tempo = {.scale = 1, .frozen_at = shift, .notice_delay = tempo_at(world, slot)->notice_delay};
    lua_settop(L, 2);
    layout_read_part(L, "tempo", TEMPO_LAYOUT, &tempo);
    tempo.lag += shift;
    tempo.is_stalled = tempo.scale == 0 || (tempo.is_stalled && tempo.scale < 1);
    tempo_set_scale(world, slot, 1);
    *tempo_at(world, slot) = tempo;
    tempo_resume(world, slot);
    return 0;
}

static int core_describe_agent(lua_State *L) {
    int slot = check_present(L);
    lua_newtable(L);
    describe_body(L, world_of(L), slot);
    describe_walk(L, world_of(L), slot);
    describe_action(L, world_of(L), slot);
    describe_meters(L, world_of(L), slot);
    return 1;
}

static int core_restore_agent(lua_State *L) {
    int slot = check_present(L);
    lua_settop(L, 2);
    restore_body(L, world_of(L), slot);
    restore_walk(L, world_of(L), slot);
    restore_action(L, world_of(L), slot);
    restore_meters(L, world_of(L), slot);
    resume_body(world_of(L), slot);
    return 0;
}

// The agent and a pathogen. It gives an empty table if they have had nothing to do with each other.
static int core_describe_carrier(lua_State *L) {
    int slot = check_present(L), pathogen = check_pathogen(L, 2);
    const Carrier *carrier = carrier_find(world_of(L), pathogen, slot);
    lua_newtable(L);
    if (!carrier) return 1;
    layout_describe(L, CARRIER_LAYOUT, carrier, &(Carrier){0});
    const Payload *payload = payload_of(world_of(L), pathogen, slot);
    if (payload->value == PAYLOAD_DIRECTION)
        layout_describe_part(L, "bearing", PAYLOAD_LAYOUT, payload, &(Payload){.direction = {NAN, NAN}});
    const Recall *recall = &outbreak_of(world_of(L), pathogen)->recalls.items[slot];
    Dosing doses[REMEMBERED_SOURCES];
    for (int i = 0; i < carrier->remembered; i++) {
        int place = (carrier->oldest + i) % REMEMBERED_SOURCES;
        doses[i] = (Dosing){recall->sources[place], recall->dosed_at[place]};
    }
    layout_describe_list(L, "doses", DOSING_LAYOUT, doses, carrier->remembered, sizeof *doses, &(Dosing){0});
    return 1;
}

static int core_restore_carrier(lua_State *L) {
    int slot = check_present(L), pathogen = check_pathogen(L, 2), count = 0;
    Carrier *carrier = carrier_of(world_of(L), pathogen, slot);
    lua_settop(L, 3);
    layout_read(L, CARRIER_LAYOUT, carrier, (const char *const[]){"doses", "payload", "bearing", NULL});
    Payload payload = {PAYLOAD_DIRECTION, {NAN, NAN}};
    layout_read_part(L, "bearing", PAYLOAD_LAYOUT, &payload);
    if (!isnan(payload.direction.x)) carrier_set_payload(world_of(L), pathogen, slot, payload);
    Recall recall = {0};
    for (; count < REMEMBERED_SOURCES && layout_push_item(L, "doses", count); count++, lua_pop(L, 1)) {
        Dosing dose = {0};
        layout_read(L, DOSING_LAYOUT, &dose, NULL);
        recall.sources[count] = dose.source;
        recall.dosed_at[count] = dose.at;
    }
    outbreak_of(world_of(L), pathogen)->recalls.items[slot] = recall;
    carrier->remembered = (uint8_t)count;
    carrier->oldest = 0;
    carrier->oldest_at = recall.dosed_at[0];
    return 0;
}

// Has the next agent get that id, unless it has been given out.
static int core_skip_to_id(lua_State *L) {
    uint32_t id = (uint32_t)check_number(L, 1, "id", 1, 1e9);
    if (id > world_of(L)->last_id) world_of(L)->last_id = id - 1;
    return 0;
}

// For one that has just been spawned: it is gone, and there was no event of its coming or going.
static int core_leave_unseen(lua_State *L) {
    World *world = world_of(L);
    int slot = check_present(L);
    Hosting hosting = *hosting_at(world, slot);
    if (!agent_at(world, slot)->alive) return 0;
    agent_remove(world, slot);
    *hosting_at(world, slot) = hosting;
    while (world->events.count > 0 && LIST_LAST(world->events).agent.id == agent_at(world, slot)->id)
        world->events.count--;
    script_of(L)->events_audited = int_min(script_of(L)->events_audited, world->events.count);
    return 0;
}

void bind_agent_snapshots(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"describe_agent", core_describe_agent},   {"restore_tempo", core_restore_tempo},
        {"restore_agent", core_restore_agent},     {"describe_carrier", core_describe_carrier},
        {"restore_carrier", core_restore_carrier}, {"skip_to_id", core_skip_to_id},
        {"leave_unseen", core_leave_unseen},       {NULL, NULL}};
    sandbox_extend_core(L, FUNCTIONS);
}
