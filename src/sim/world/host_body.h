// What is kept of a body that the game moves. sim/motion/host_bodies.h has what is done with it.
#pragma once

#include "sim/world/world.h"

// For an agent that is host-moved.
HostBody *host_body_of(const World *world, int slot);
