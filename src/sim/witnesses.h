// Who learns of a blow: its victim, and those of the victim's side who see it fall. What they make of it is
// up to their brains: see lua/spar/perception.lua.
#pragma once

#include "sim/world/world.h"

// The longest sight of any robot that has senses or perception, up to a limit. 0 if there is no such robot.
double witnesses_sight(const World *world);
// `team` is that of whoever struck. `from` is the unit vector from the victim to there, or zero if nothing
// shows it.
void witnesses_tell(World *world, int victim, int team, Vec2 from);
