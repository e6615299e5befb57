#include "sim/body/limbs.h"

#include "sim/body/animation.h"
#include "sim/body/figure.h"
#include "sim/body/springs.h"

// The two ends of the line that a blow lands on, as the attacker sees its victim: towards the attacker, to
// the striking limb's side, and up. They are temple and chin, ribs and stomach, thigh and knee.
static const Vec3 ZONES[][2] = {
    [ZONE_HEAD] = {{0.06, 0.14, 1.71}, {0.123, 0.02, 1.56}},
    [ZONE_BODY] = {{0.15, 0.2, 1.25}, {0.22, 0, 1.0}},
    [ZONE_LEGS] = {{0.12, 0.18, 0.75}, {0.14, 0.1, 0.45}},
};

// How much the aim counts through the action: the limb leaves its keys late in the start-up.
static const PoseKey AIMING[] = {{0.6, {0, 0, 0}}, {1, {1, 0, 0}}, {2, {1, 0, 0}}, {2.5, {0, 0, 0}}};

static double stature(const World *world, int slot) {
    return disc_at(world, slot)->radius / FIGURE_RADIUS;
}

const LimbSpec *limb_of(const World *world, int slot) {
    int action = acting_at(world, slot)->action;
    const LimbSpec *limb = action == NO_ACTION ? NULL : &world->action_specs.items[action].limb;
    return limb && !span_is_empty(limb->keys) ? limb : NULL;
}

static Vec3 on_side(const World *world, int slot, Vec3 v, double scale) {
    v.y *= limb_of(world, slot)->side;
    return vec3_from_body(vec3_scale(v, scale), agent_at(world, slot)->heading);
}

Bones limb_pose(const World *world, int slot, double tick) {
    const LimbSpec *limb = limb_of(world, slot);
    const Acting *acting = acting_at(world, slot);
    const RobotSpec *robot = robot_at(world, slot);
    double length = (limb->foot ? robot->leg : robot->arm) * modifiers_at(world, slot)->size;
    const PoseKey *keys = world->pose_keys.items;
    double time = keys_time(acting, tick);
    Vec3 root = on_side(world, slot, limb->foot ? FIGURE_HIP : FIGURE_SHOULDER, stature(world, slot));
    Vec3 tip = vec3_add(root, on_side(world, slot, keys_sample(keys, limb->keys, time), length));
    // The keyed path is shifted and not replaced, so a hook that is aimed still comes from the side.
    if (acting->limb_aimed) {
        Vec3 keyed = vec3_add(root, on_side(world, slot, keys_sample(keys, limb->keys, 1), length));
        tip = vec3_along(tip, vec3_sub(acting->limb_aim, keyed),
                         keys_sample(AIMING, (Span){0, COUNT_OF(AIMING)}, time).x);
    }
    Vec3 pole = limb->foot ? (Vec3){0.6, 0.4, 0.7} : (Vec3){-0.3, 0.7, -0.6};
    return ik_solve(root, tip, length / 2, length / 2, on_side(world, slot, pole, 1));
}

// From the victim's feet. The attacker's right is the left of someone who faces it.
static Vec3 point_on(const World *world, int victim, Vec2 from, Zone zone, double side, double draw) {
    Vec3 point = vec3_scale(vec3_lerp(ZONES[zone][0], ZONES[zone][1], draw), stature(world, victim));
    point.y *= -side;
    point = vec3_from_body(point, vec_unit(vec_sub(from, disc_at(world, victim)->position), vec(1, 0)));
    double lead = zone == ZONE_HEAD ? FIGURE_HEAD.x * stature(world, victim) : 0;
    return vec3_along(point, vec3_above(agent_at(world, victim)->heading, 0), lead);
}

static Vec3 limb_point_on(const World *world, int slot, int victim) {
    const LimbSpec *limb = limb_of(world, slot);
    return point_on(world, victim, disc_at(world, slot)->position, limb->zone, limb->side,
                    acting_at(world, slot)->limb_draw);
}

void limb_aim(World *world, int slot, int victim) {
    const Disc *own = disc_at(world, slot), *other = disc_at(world, victim);
    Vec3 feet = vec3_above(vec_sub(other->position, own->position), other->height - own->height);
    acting_at(world, slot)->limb_aim = vec3_add(feet, limb_point_on(world, slot, victim));
    acting_at(world, slot)->limb_aimed = true;
}

Impact limb_impact(World *world, int slot, int victim, const HitSpec *hit, Vec2 from) {
    Vec3 away = vec3_above(vec_unit(vec_sub(disc_at(world, victim)->position, from), vec(1, 0)), 0);
    if (slot < 0)
        return (Impact){point_on(world, victim, from, ZONE_HEAD, 0, 0.5), away, greater(hit->force, 0)};
    // The limb's speed is that with which it arrived, however late in the climax the victim walks into it.
    double arrival = (double)acting_at(world, slot)->climax_at;
    Vec3 tips[3];
    for (int back = 0; back < 3; back++)
        tips[back] = limb_pose(world, slot, arrival - back).tip;
    Vec3 velocity = vec3_scale(vec3_sub(tips[0], tips[1]), TICKS_PER_SECOND);
    Vec3 earlier = vec3_scale(vec3_sub(tips[1], tips[2]), TICKS_PER_SECOND);
    double acceleration = vec3_length(vec3_sub(velocity, earlier)) * TICKS_PER_SECOND;
    Vec2 closing = vec_sub(disc_at(world, slot)->velocity, disc_at(world, victim)->velocity);
    velocity = vec3_add(velocity, vec3_above(closing, 0));
    double computed = limb_of(world, slot)->area * (world->rules.force_per_speed * vec3_length(velocity) +
                                                    world->rules.force_per_acceleration * acceleration);
    return (Impact){limb_point_on(world, slot, victim), vec3_unit(velocity, away),
                    hit->force >= 0 ? hit->force : computed};
}

void limb_jolt(World *world, int victim, Impact impact) {
    Vec2 heading = agent_at(world, victim)->heading;
    Vec3 point = vec3_scale(vec3_to_body(impact.point, heading), 1 / stature(world, victim));
    Vec3 push =
        vec3_to_body(vec3_scale(impact.direction, impact.force * world->rules.jolt_per_torque), heading);
    Vec3 lever = vec3_sub(point, FIGURE_NECK);
    // A blow below the neck moves the body from under the head, which nods the other way, and less.
    if (lever.z < 0) lever = (Vec3){-FIGURE_HEAD.x, 0, (FIGURE_NECK.z - FIGURE_HEAD.z) / 2};
    springs_jolt(world, victim, lever.x * push.y - lever.y * push.x, lever.x * push.z - lever.z * push.x);
}
