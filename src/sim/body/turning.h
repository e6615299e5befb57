// Which way an agent faces. A body with a turn rate has an aim, and comes round to it over time.
#pragma once

#include "sim/world/world.h"

double agent_facing(const World *world, int slot);
// At once, whatever its turn rate.
void agent_set_facing(World *world, int slot, double degrees);
// At its turn rate. A direction too short to have an angle leaves it as it is.
void agent_turn_to(World *world, int slot, Vec2 direction);
void agent_turn_to_angle(World *world, int slot, double degrees);
// Turns it to the angle that its walk is to hold, if there is one. An attack keeps its own aim.
void turning_follow_walk(World *world, int slot);
// One tick's turning. An attack turns only in its start-up, or in a phase that says so.
void turning_advance(World *world, int slot);

// Whether a point is within its field of view and range of sight. Walls are another matter.
bool agent_has_in_view(const World *world, int slot, Vec2 point);
