#include "sim/meters.h"
#include "sim/world/sleepers.h"

// Ten costs of 0.1 must be paid from a meter of 1, and empty it.
static const double ROUNDING = 1e-9;

const MeterSpec *meter_find(const RobotSpec *robot, uint64_t key) {
    for (int i = 0; i < robot->meter_count; i++)
        if (robot->meters[i].key == key) return &robot->meters[i];
    return NULL;
}

static Meter *level_of(const World *world, int slot, uint64_t key) {
    const AgentLists *lists = lists_at(world, slot);
    for (int i = 0; i < lists->meters.count; i++)
        if (lists->meters.items[i].key == key) return &lists->meters.items[i];
    return NULL;
}

double meter_value(const World *world, int slot, const MeterSpec *meter) {
    const Meter *level = level_of(world, slot, meter->key);
    if (!level) return meter->most;
    double regained = meter->regen * (double)(world->clock - level->regains_from) / TICKS_PER_SECOND;
    return lesser(level->value + greater(regained, 0), meter->most);
}

void meter_restore(World *world, int slot, const MeterSpec *meter, double value) {
    if (!level_of(world, slot, meter->key)) {
        LIST_PUSH(lists_at(world, slot)->meters, (Meter){.key = meter->key});
        sleepers_note_timer(world, slot);
    }
    Meter *level = level_of(world, slot, meter->key);
    level->value = value < ROUNDING ? 0 : lesser(value, meter->most);
    if (level->regains_from < world->clock) level->regains_from = world->clock;
}

// NULL for an agent with no team.
static MeterUse *use_of(World *world, int slot, const MeterSpec *meter) {
    int team = agent_at(world, slot)->team, index = 0;
    if (team == NO_TEAM) return NULL;
    while (index < world->meter_uses.count && (world->meter_uses.items[index].team != team ||
                                               world->meter_uses.items[index].meter.key != meter->key))
        index++;
    if (index == world->meter_uses.count)
        LIST_PUSH(world->meter_uses, (MeterUse){.team = team, .meter = *meter});
    return &world->meter_uses.items[index];
}

// A blow on a meter that is empty already is announced too, or a guard at 0 would never break.
static void lower(World *world, int slot, const MeterSpec *meter, double value, AgentRef source) {
    double before = meter_value(world, slot, meter);
    meter_restore(world, slot, meter, value);
    Meter *level = level_of(world, slot, meter->key);
    level->regains_from = world->clock + meter->delay;
    bool empties = level->value == 0 && (before > 0 || source.id);
    MeterUse *use = use_of(world, slot, meter);
    if (use) use->spent += before - level->value;
    if (use) use->emptied += empties;
    if (!empties) return;
    Event *event = world_emit(world, EVENT_EMPTY, slot);
    event->meter = (int)(meter - robot_at(world, slot)->meters);
    event->source = source;
}

void meter_set(World *world, int slot, const MeterSpec *meter, double value) {
    if (greater(value, 0) < meter_value(world, slot, meter))
        lower(world, slot, meter, value, (AgentRef){0});
    else
        meter_restore(world, slot, meter, value);
}

bool meters_suffice(const World *world, int slot, const Amounts *amounts) {
    for (int i = 0; i < amounts->count; i++) {
        const MeterSpec *meter = meter_find(robot_at(world, slot), amounts->meters[i]);
        if (!meter || meter_value(world, slot, meter) + ROUNDING < amounts->amounts[i]) return false;
    }
    return true;
}

void meters_drain(World *world, int slot, const Amounts *amounts, AgentRef source) {
    for (int i = 0; i < amounts->count; i++) {
        const MeterSpec *meter = meter_find(robot_at(world, slot), amounts->meters[i]);
        if (meter && amounts->amounts[i] > 0)
            lower(world, slot, meter, meter_value(world, slot, meter) - amounts->amounts[i], source);
    }
}

void meters_fill(World *world, int slot, const Amounts *amounts) {
    for (int i = 0; i < amounts->count; i++) {
        const MeterSpec *meter = meter_find(robot_at(world, slot), amounts->meters[i]);
        if (meter) meter_restore(world, slot, meter, meter_value(world, slot, meter) + amounts->amounts[i]);
    }
}

void meters_settle(World *world, int slot) {
    const AgentLists *lists = lists_at(world, slot);
    for (int i = 0; i < lists->meters.count; i++) {
        const MeterSpec *meter = meter_find(robot_at(world, slot), lists->meters.items[i].key);
        if (meter) meter_restore(world, slot, meter, meter_value(world, slot, meter));
    }
}

void meters_enrol(World *world, int slot) {
    for (int i = 0; i < robot_at(world, slot)->meter_count; i++)
        use_of(world, slot, &robot_at(world, slot)->meters[i]);
}
