// What the player's hands are doing. It reaches the world only as a command, so a fight can be replayed.
#pragma once

#include <stdbool.h>

#include "base/vec.h"

enum { BUTTONS_SIZE = 96 };

// All zeros is no input.
typedef struct {
    Vec2 move; // no longer than 1
    bool aims;
    Vec2 aim;                   // the point in the world at which a button was clicked
    char held[BUTTONS_SIZE];    // names, each followed by a space
    char pressed[BUTTONS_SIZE]; // likewise; these last one tick, as the aim does
} Input;

// The buttons that a scenario says it uses, a line each: the name, a tab, and what it does. Empty for all.
typedef struct {
    char text[256];
} Legend;
