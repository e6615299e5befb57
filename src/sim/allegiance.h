// Changing sides in the middle of a fight. Whoever is no longer an agent's enemy is no longer its target.
#pragma once

#include "sim/world/sides.h"

// `dropped` gets the slots of those who have let go of their target.
void allegiance_set_team(World *world, int slot, int team, IntList *dropped);
void allegiance_set_relation(World *world, int a, int b, Relation relation, IntList *dropped);
