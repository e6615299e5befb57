// Bodies that a game moves. Each still chooses its step, which the game reads as a wish, and nothing here
// pushes it.
#pragma once

#include "sim/world/host_body.h"

void host_body_set(World *world, int slot, bool is_host_moved);
// Where the game has put it. Any other agent is teleported there.
void host_body_put(World *world, int slot, Vec2 at);
// Where the game believes an agent to be. That may be a little way into a wall, where spar cannot have it.
Vec2 host_body_position(const World *world, int slot);
// After the steps of a tick: gives each the velocity that its poses show, and forgets the dead.
void host_bodies_advance(World *world);
// One that the game moves stays at that height. Any other falls from there.
void host_body_lift(World *world, int slot, double height);
bool host_body_is_held_aloft(const World *world, int slot);
