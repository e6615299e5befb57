// Shots in flight. One flies straight, and ends at the first body or wall that it meets.
#pragma once

#include "sim/world/attack.h"

// Fires one volley. Getting away from it counts as a dodge for `threatened`, which may be NULL.
void projectiles_launch(World *world, const Attack *attack, const Contact *threatened);
// Moves them all a tick, and gathers their blows.
void projectiles_advance(World *world);
// False if it is no longer in flight.
bool projectile_remove(World *world, uint32_t id);
// Whether it would do that agent harm, if it met it.
bool projectile_endangers(const World *world, const Projectile *shot, int slot);
// How far a shot that was fired now would fly before a body stopped it. It looks at every agent.
double projectile_flight(const World *world, const Attack *attack);
