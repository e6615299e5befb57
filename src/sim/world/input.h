// What the player's hands are doing. It reaches the world only as a command, so a fight can be replayed.
#pragma once

#include <stdbool.h>
#include <string.h>

#include "base/vec.h"

enum { BUTTONS_SIZE = 96 };

// All zeros is no input.
typedef struct {
    Vec2 move;        // no longer than 1
    Vec2 right_stick; // likewise
    bool aims, points;
    Vec2 pointer;               // where the mouse is in the world, if it `points`
    Vec2 aim;                   // the point in the world at which a button was clicked
    char held[BUTTONS_SIZE];    // names, each followed by a space
    char pressed[BUTTONS_SIZE]; // likewise; these last one tick, as the aim does
} Input;

static inline bool input_has_same_pointer(const Input *a, const Input *b) {
    return a->points == b->points && a->pointer.x == b->pointer.x && a->pointer.y == b->pointer.y;
}

// The sticks, and the buttons that are held.
static inline bool input_has_same_grip(const Input *a, const Input *b) {
    return a->move.x == b->move.x && a->move.y == b->move.y && a->right_stick.x == b->right_stick.x &&
           a->right_stick.y == b->right_stick.y && strcmp(a->held, b->held) == 0;
}

// The buttons that a scenario says it uses, a line each: the name, a tab, and what it does. Empty for all.
typedef struct {
    char text[256];
} Legend;
