#include "sim/body/turning.h"

#include "base/maths.h"
#include "sim/body/aiming.h"
#include "sim/world/cruise.h"
#include "sim/world/status.h"

double agent_facing(const World *world, int slot) {
    const Agent *agent = agent_at(world, slot);
    return isnan(agent->given_facing) ? vec_degrees(agent->heading) : agent->given_facing;
}

void agent_set_facing(World *world, int slot, double degrees) {
    cruise_end(world, slot);
    Agent *agent = agent_at(world, slot);
    agent->aim = agent->heading = vec_from_degrees(degrees);
    agent->given_facing = degrees;
}

void agent_turn_to(World *world, int slot, Vec2 direction) {
    cruise_end(world, slot);
    Agent *agent = agent_at(world, slot);
    agent->aim = vec_unit(direction, agent->aim);
    if (robot_at(world, slot)->turn_rate > 0) return;
    agent->heading = agent->aim;
    agent->given_facing = NAN;
}

void agent_turn_to_angle(World *world, int slot, double degrees) {
    if (robot_at(world, slot)->turn_rate > 0)
        agent_turn_to(world, slot, vec_from_degrees(degrees));
    else
        agent_set_facing(world, slot, degrees);
}

void turning_follow_walk(World *world, int slot) {
    const Steering *steering = steering_at(world, slot);
    bool holds_angle =
        steering->mode != STEER_NONE && steering->face == FACE_FIXED && !isnan(steering->facing);
    if (holds_angle && !agent_is_attacking(world, slot)) agent_turn_to_angle(world, slot, steering->facing);
}

static void come_round(World *world, int slot, double rate) {
    Agent *agent = agent_at(world, slot);
    if (agent->aim.x == agent->heading.x && agent->aim.y == agent->heading.y) return;
    Vec2 step = vec_from_degrees(lesser(rate * tempo_at(world, slot)->scale / TICKS_PER_SECOND, 180));
    if (vec_cross(agent->heading, agent->aim) < 0) step.y = -step.y;
    bool gets_there = vec_dot(agent->heading, agent->aim) >= step.x;
    agent->heading = gets_there ? agent->aim : vec_unit(vec_rotate(agent->heading, step), agent->aim);
    agent->given_facing = NAN;
}

static void track(World *world, int slot, double rate) {
    Agent *agent = agent_at(world, slot);
    Acting *acting = acting_at(world, slot);
    const HitSpec *hit = &rules_of(world, acting)->hit;
    Vec2 spot = aim_spot(world, slot, acting->target.slot, hit, acting->climax_at - world->clock);
    agent->aim = vec_unit(vec_sub(spot, disc_at(world, slot)->position), agent->aim);
    come_round(world, slot, rate);
    // The spot must not run ahead of a slow turn.
    double distance = vec_distance(spot, disc_at(world, slot)->position);
    if (!hit->at_target) acting->spot = vec_along(disc_at(world, slot)->position, agent->heading, distance);
}

// One who shoots on the move keeps its aim on the spot, as seen from where this tick's step will end.
static bool holds_on_spot(World *world, int slot, double rate) {
    const Acting *acting = acting_at(world, slot);
    const Disc *disc = disc_at(world, slot);
    if (rules_of(world, acting)->hit.shot.speed == 0 || isnan(acting->spot.x)) return false;
    Agent *agent = agent_at(world, slot);
    agent->aim = vec_unit(vec_sub(acting->spot, vec_add(disc->position, disc->wish)), agent->aim);
    come_round(world, slot, rate > 0 ? rate : INFINITY);
    return true;
}

// A burst that leads its target has to follow it from one shot to the next.
static double tracking_rate(const World *world, int slot, Phase phase) {
    double turn = phase_rules(world, slot)->turn;
    const HitSpec *hit = &rules_of(world, acting_at(world, slot))->hit;
    return turn == 0 && phase == PHASE_CLIMAX && hit->shot.lead > 0 && hit->every > 0 ? INFINITY : turn;
}

void turning_advance(World *world, int slot) {
    Agent *agent = agent_at(world, slot);
    const Acting *acting = acting_at(world, slot);
    Phase phase = agent_phase(world, slot);
    double rate = robot_at(world, slot)->turn_rate;
    bool attacking = agent_is_attacking(world, slot);
    double tracking = attacking && agent_lives(world, acting->target) ? tracking_rate(world, slot, phase) : 0;
    if (tracking > 0)
        track(world, slot, rate > 0 ? lesser(rate, tracking) : tracking);
    else if (attacking && rules_of(world, acting)->walks && holds_on_spot(world, slot, rate))
        return;
    else if (rate > 0 && phase != PHASE_STUNNED && (!attacking || phase == PHASE_STARTUP))
        come_round(world, slot, rate);
    else
        agent->aim = agent->heading;
}

bool agent_has_in_view(const World *world, int slot, Vec2 point) {
    const RobotSpec *robot = robot_at(world, slot);
    Vec2 offset = vec_sub(point, disc_at(world, slot)->position);
    return !robot->has_senses || (vec_length(offset) <= robot->sight &&
                                  arc_holds(robot->view, agent_at(world, slot)->heading, offset));
}
