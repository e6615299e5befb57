// What a game tells the fight, and what it asks the scripts.
#pragma once

#include "library/guest.h"

// Sets the world's error, or else gives the value as `result`, unless that is NULL.
bool calls_conclude(SparWorld *world, CallResult done, const Value *value, SparValue *result);
