// An attack that lies at a place, with no body behind it.
#pragma once

#include "sim/world/agent.h"

enum { HAZARD_LIMIT = 10000 };
// A climax can be one tick long, so its hitbox lingers for the eye.
enum { HITBOX_LINGER_TICKS = 9 };

typedef struct {
    uint32_t id;
    AgentRef source, target; // either may be nobody
    int team, action;
    bool is_tied; // to its source's running action, whose `hit.at` put it here
    HitSpec hit;
    Vec2 at, heading;
    Tick started_at, climax_at, recovery_at, held;
    Contacts contacts;
} Hazard;

// See hazard_grid.h. Links are counted from 1, and 0 ends a chain.
typedef struct {
    int hazard; // its place in the world's list
    int next;
} HazardLink;
