// Stamina, poise and the like. A meter's value is worked out when it is asked for, so it costs no tick
// anything.
#pragma once

#include "sim/world/world.h"

// NULL if its robot has no such meter.
const MeterSpec *meter_find(const RobotSpec *robot, uint64_t key);
double meter_value(const World *world, int slot, const MeterSpec *meter);
// Without counting as a fall.
void meter_restore(World *world, int slot, const MeterSpec *meter, double value);
void meter_set(World *world, int slot, const MeterSpec *meter, double value);

bool meters_suffice(const World *world, int slot, const Amounts *amounts);
// Those that the agent lacks are passed over. `source` is whoever's blow takes them, or nobody.
void meters_drain(World *world, int slot, const Amounts *amounts, AgentRef source);
// Before an agent's meters get other rules: what they have regained so far stands.
void meters_settle(World *world, int slot);
void meters_fill(World *world, int slot, const Amounts *amounts);
// After it has become a robot, so that its team's figures list its meters even if it never uses them.
void meters_enrol(World *world, int slot);
