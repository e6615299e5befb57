// Whom an attack covers from where it is now.
#pragma once

#include "sim/world/attack.h"

// The slots that it could hit, in id order. Valid until the next query.
const IntList *hitbox_victims(World *world, const Attack *attack);
