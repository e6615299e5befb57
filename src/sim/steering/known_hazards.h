// The hazards that one agent knows of, as parts of its map. Routes, anchors and steps all ask here.
#pragma once

#include "sim/world/world.h"

// Metres from its body. It is in a hazard within the first, and walks no nearer than the second, so that it
// does not dither at the edge.
#define HAZARD_INSIDE 0.05
#define HAZARD_BERTH 0.15

// A disc that goes by what an agent knows.
typedef struct {
    const World *world;
    int slot;
    double radius;
} Wayfarer;

static inline Wayfarer wayfarer_of(const World *world, int slot) {
    return (Wayfarer){world, slot, disc_at(world, slot)->radius};
}

// Whether hazards have any part in where the core sends it.
static inline bool agent_minds_hazards(const World *world, int slot) {
    return world->hazards.count > 0 && robot_at(world, slot)->avoids_hazards;
}

// Whether it knows of this one, and could still be hurt by it.
bool hazard_worries(const World *world, int slot, Hazard *hazard);
// Whether it would come within `margin` of its body there.
bool hazard_covers(const Wayfarer *who, const Hazard *hazard, Vec2 point, double margin);

// Of those within `margin` of its body there, the one that lasts longest. NULL if there is none.
const Hazard *hazard_at(const Wayfarer *who, Vec2 point, double margin);

static inline bool hazard_is_safe_at(const Wayfarer *who, Vec2 point) {
    return !hazard_at(who, point, HAZARD_BERTH);
}

// The nearest safe point that it could walk to straight from `point`. Of equals it takes the one that lies
// most nearly along `way`, a unit vector. Returns false if there is none near.
bool hazard_nearest_safety(const Wayfarer *who, Vec2 point, Vec2 way, Vec2 *found);

// How far it gets along a straight way before it meets this hazard, or INFINITY.
double hazard_entry(const Wayfarer *who, const Hazard *hazard, Vec2 from, Vec2 to);
bool hazard_is_safe_along(const Wayfarer *who, Vec2 from, Vec2 to);

// Time is counted here in the metres that it could walk meanwhile.
typedef struct {
    const Hazard *hazard; // the first that will still be there when it comes, or NULL
    double entry;         // how far along the way that is
    double wait;          // for that one, and for any beyond it
} Holdup;

// What would hold it up on a straight way, if it set out `later` than now.
Holdup hazard_holdup(const Wayfarer *who, Vec2 from, Vec2 to, double later);
// Until it expects the hazard to be over.
double hazard_time_left(const Wayfarer *who, const Hazard *hazard);
// In metres a tick: what turns those metres into time.
double hazard_pace(const Wayfarer *who);

// Straight on, then a little to the right, then as much to the left, and so on round.
enum { HAZARD_WAYS = 24 };
Vec2 hazard_way_beside(Vec2 way, int index);
