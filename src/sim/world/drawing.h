// Something that a script has drawn for whoever watches. No drawing is hashed, and none changes a fight.
#pragma once

#include "sim/world/agent.h"

enum { DRAWING_LIMIT = 20000, DRAWING_TEXT_SIZE = 64 };

typedef enum { DRAWING_LINE, DRAWING_CIRCLE, DRAWING_LABEL, DRAWING_GAUGE, DRAWING_ICON } DrawingKind;

// Ends with NULL.
extern const char *const DRAWING_NAMES[];

// With an agent, `at` is measured from it and moves with it.
typedef struct {
    AgentRef agent;
    Vec2 at;
} DrawingPoint;

typedef struct {
    DrawingKind kind;
    DrawingPoint from, to;
    double amount, limit; // a circle's radius; how full a gauge is, and what it holds
    bool filled;
    bool on_floor;                // it is left out while a point of it lies in a wall or a pit
    AgentRef tint;                // whose team's colour it has
    uint32_t rgba;                // failing that; 0 for the theme's
    char text[DRAWING_TEXT_SIZE]; // a circle's shows under the mouse
    AgentRef only_for;            // it shows only while that agent is selected or pointed at

    // It goes when any of these says so, or when an agent that it names dies.
    Tick ends;
    uint64_t group;
    AgentRef thinker; // whose next thought replaces it
} Drawing;
