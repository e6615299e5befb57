// Questions about where the living are. Answers never depend on when the grid was last built.
#pragma once

#include "sim/world/sides.h"
#include "sim/world/sleepers.h"

enum { ANY = -2 };

typedef struct {
    int team, robot;   // or ANY
    int enemies_of;    // a team, NO_TEAM for someone with no enemies, or ANY
    int allies_of;     // the same
    uint32_t left_out; // an id
    bool nobody;       // the conditions cannot all hold
} Filter;

extern const Filter ANYONE;

typedef struct {
    double share; // of the way; INFINITY if nothing was met
    int slot;     // -1 for a wall
} RayHit;

// The lists hold slots in id order, and are valid until the next query.
IntList *query_all(World *world, const Filter *filter);
// Those whose discs touch the circle.
IntList *query_near(World *world, Vec2 centre, double radius, const Filter *filter);
// By centres, the lower id on a tie; -1 if there is nobody.
int query_nearest(World *world, Vec2 point, const Filter *filter);
// The first wall or disc on the way. Discs that the ray starts inside do not count.
RayHit query_raycast(World *world, Vec2 from, Vec2 to, const Filter *filter);

// For a phase that does its own filtering: the grid's entries that may touch the circle, in the grid's order.
// One whose place is NAN has gone. Those of the frozen lie past the end of the grid's lists, until the next
// query.
IntList *query_entries(World *world, Vec2 centre, double radius);
// Turns entries into slots, in id order.
void queries_entries_to_slots(World *world, IntList *found);
// The grid, built afresh if need be. It may lack the frozen.
const Grid *queries_grid(World *world);

// Tells the grid that an agent was spawned, teleported or resized.
void queries_note_placed(World *world, int slot);
void queries_note_gone(World *world, int slot);
// From an entry for each of the living.
void queries_build_grid(World *world, const GridEntries *discs);
