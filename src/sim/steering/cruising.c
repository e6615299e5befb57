#include "sim/steering/cruising.h"

#include "sim/steering/pacing.h"
#include "sim/steering/route.h"
#include "sim/steering/traffic.h"
#include "sim/world/status.h"

static Tick sooner(Tick a, Tick b) {
    return b < a ? b : a;
}

bool cruise_is_allowed(const World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    return acting->action == NO_ACTION && acting->stunned_until < world->tick &&
           acting->knockback_ticks == 0 && !disc_is_airborne(disc_at(world, slot)) &&
           !anchoring_at(world, slot)->target.id && !agent_is_near_hazard(world, slot) &&
           !agent_is_queueing(world, slot) && !disc_at(world, slot)->host_moved;
}

static bool has_come_round(const Agent *agent) {
    return agent->aim.x == agent->heading.x && agent->aim.y == agent->heading.y;
}

static Cruise cruise_to_point(const World *world, int slot) {
    const Steering *steering = steering_at(world, slot);
    if (steering->face != FACE_TRAVEL || robot_at(world, slot)->turn_rate > 0 || steering->landing)
        return (Cruise){0};
    Leg leg = route_leg(world, slot, steering->goal);
    double stride = agent_speed(world, slot, steering->speed) / TICKS_PER_SECOND;
    return (Cruise){leg.end, stride, greater(leg.care_within, stride + 1e-6),
                    sooner(route_next_review(world, slot, stride), pacing_free_until(world, slot, stride))};
}

void cruise_consider(World *world, int slot) {
    const Steering *steering = steering_at(world, slot);
    const Disc *disc = disc_at(world, slot);
    bool is_watchful =
        disc->insists || (steering->mode == STEER_ALONG && robot_at(world, slot)->time_gap > 0);
    if (!cruise_is_allowed(world, slot) || is_watchful || is_giving_way(world, slot)) return;
    bool is_steady =
        steering->mode == STEER_NONE || (steering->mode == STEER_ALONG && steering->face != FACE_AGENT);
    Cruise cruise = {0};
    if (is_steady && has_come_round(agent_at(world, slot)))
        cruise = (Cruise){.aim = disc_at(world, slot)->wish, .until = INT64_MAX};
    else if (steering->mode == STEER_TO_POINT)
        cruise = cruise_to_point(world, slot);
    // An overlay's end is announced on the tick before it.
    Tick overlay_ends = mind_at(world, slot)->overlay_ends;
    if (overlay_ends > world->tick) cruise.until = sooner(cruise.until, overlay_ends - 1);
    *cruise_at(world, slot) = cruise;
}
