// The dose loop. All of a tick's doses are worked out from the levels before any of them is given.
#pragma once

#include "sim/contagion/carriers.h"

// Returns its id.
uint32_t emitter_add(World *world, Emitter emitter);
// False if it had already gone.
bool emitter_remove(World *world, uint32_t id);

// Lets levels decay, and gives this tick's doses. If any pathogen has a rule of its own they wait in
// `scratch.doses`, to be amended and then given by contagion_give_doses.
void contagion_advance(World *world);
void contagion_give_doses(World *world);
