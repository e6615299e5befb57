// Gives the world its definitions and its map, at the start and at each reload.
#pragma once

#include "sim/world/world.h"

// An index one past the last adds a spec.
// The keys of its limb and head must be the last of the world's `pose_keys`.
void world_define_action(World *world, int index, const ActionSpec *spec);
void world_define_robot(World *world, int index, const RobotSpec *spec);
void world_define_pathogen(World *world, int index, const PathogenSpec *spec);
// Agents left without room move to the nearest floor.
void world_set_map(World *world, const Map *map);
