// An agent's way round the walls and the hazards that it knows of, and its progress along it.
#pragma once

#include "sim/world/world.h"

// Replaces the route with one from here to `goal`. If there is none, returns false and keeps the old one.
bool route_plan(World *world, int slot, Vec2 goal);
// Whether a route round hazards still leads to `goal`, so that it need not be searched for again.
bool route_has_detour_to(const World *world, int slot, Vec2 goal);
// Whether a hazard has come in its way, or one that was may have gone.
bool route_is_overtaken(const World *world, int slot, Vec2 goal);
// Whether its present leg leads into that hazard, whose end it has chosen to wait for.
bool route_leads_into(const World *world, int slot, Vec2 goal, const Hazard *hazard);
// Whether it can go straight there, past neither a wall nor a hazard that it minds.
bool route_is_open_to(const World *world, int slot, Vec2 point);
// Keeps the route fit for a goal that moves. With a clear way, or no way at all, the agent heads straight.
void route_follow_goal(World *world, int slot, Vec2 goal);
// Drops a waypoint that is no longer needed, or plans again if a wall has come between the agent and it.
void route_review(World *world, int slot, Vec2 goal);
bool route_is_on_last_leg(const World *world, int slot);
// No agent cruises there.
bool route_is_at_turn(const World *world, int slot);
// Whether it holds only the start of a long way, and it is time to plan the next stretch.
bool route_is_running_out(const World *world, int slot);
// In metres. Where the route holds only the start of a long way, the rest counts as straight.
double route_length_left(const World *world, int slot);
// The first point still to come that is further than `distance` from `place`, or else the goal.
Vec2 route_point_clear_of(const World *world, int slot, Vec2 place, double distance);
// The unit vector to where the route leads in a few metres, or `heading` if it does not turn by then.
Vec2 route_course(const World *world, int slot, Vec2 heading);
// The point to head for: the next waypoint, or `goal` once only that is left, which sets `last`.
Vec2 route_next(World *world, int slot, Vec2 goal, bool *last);

bool route_is_due_for_review(const World *world, int slot);
// The first tick after this one on which a review could matter, at `stride` a tick.
Tick route_next_review(const World *world, int slot, double stride);

typedef struct {
    Vec2 end;
    double care_within; // until the agent is this near the end, heading straight there is all there is to do
} Leg;

Leg route_leg(const World *world, int slot, Vec2 goal);
