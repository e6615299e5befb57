#include "sim/body/springs.h"

#include "base/maths.h"
#include "sim/body/animation.h"
#include "sim/tempo.h"

// A head this near its rest, in degrees and degrees a second, is put there and left alone.
static const double AT_REST = 1e-4, RATE_MOST = 1e9;

// With h half the damping, an offset x and rate v become (C + hS) x + S v and -qS x + (C - hS) v.
SpringStep spring_step(double stiffness, double damping) {
    double t = seconds_from_ticks(1), h = damping / 2, gap = h * h - stiffness, root = sqrt(fabs(gap));
    double c = maths_exp(-h * t), s = t * c;
    if (root * t > 1e-5 && gap < 0) {
        s = c * maths_sin(root * t) / root;
        c *= maths_cos(root * t);
    } else if (root * t > 1e-5) {
        // The slow root is written so that it is not the difference of two large numbers.
        double slow = maths_exp(-stiffness / (h + root) * t), fast = maths_exp(-(h + root) * t);
        c = (slow + fast) / 2;
        s = (slow - fast) / (2 * root);
    }
    return (SpringStep){c + h * s, s, -stiffness * s, c - h * s};
}

void springs_jolt(World *world, int slot, double yaw_rate, double pitch_rate) {
    Head *head = head_at(world, slot);
    if (!robot_at(world, slot)->has_neck) return;
    head->yaw.rate = clamp(head->yaw.rate + yaw_rate, -RATE_MOST, RATE_MOST);
    head->pitch.rate = clamp(head->pitch.rate + pitch_rate, -RATE_MOST, RATE_MOST);
    if (!agent_at(world, slot)->head_moves) LIST_PUSH(world->moving_heads, agent_ref(world, slot));
    agent_at(world, slot)->head_moves = true;
}

// The rest angle moves evenly through the tick, so the offset from it follows the plain solution.
static bool advance_spring(Spring *spring, const RobotSpec *robot, double rest, double next_rest) {
    const SpringStep *step = &robot->neck;
    double rest_rate = (next_rest - rest) * TICKS_PER_SECOND;
    double offset = spring->angle - rest, rate = spring->rate - rest_rate;
    double angle = next_rest + step->offset_from_offset * offset + step->offset_from_rate * rate;
    spring->rate = rest_rate + step->rate_from_offset * offset + step->rate_from_rate * rate;
    spring->angle = clamp(angle, -robot->neck_limit, robot->neck_limit);
    if (spring->angle != angle && spring->rate * angle > 0) spring->rate = 0;
    return fabs(spring->angle) > AT_REST || fabs(spring->rate) > AT_REST;
}

// Returns whether it is still moving.
static bool advance_head(World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    const RobotSpec *robot = robot_at(world, slot);
    const PoseKey *keys = world->pose_keys.items;
    Span span = acting->action == NO_ACTION ? (Span){0} : world->action_specs.items[acting->action].head;
    bool posed = !span_is_empty(span);
    Vec3 rest = posed ? keys_sample(keys, span, keys_time(acting, (double)world->tick)) : (Vec3){0};
    Vec3 next = posed ? keys_sample(keys, span, keys_time(acting, (double)world->tick + 1)) : (Vec3){0};
    Head *head = head_at(world, slot);
    bool yawing = advance_spring(&head->yaw, robot, rest.x, next.x);
    bool pitching = advance_spring(&head->pitch, robot, rest.y, next.y);
    return robot->has_neck && (posed || yawing || pitching);
}

void springs_advance(World *world) {
    int kept = 0;
    for (int i = 0; i < world->moving_heads.count; i++) {
        AgentRef ref = world->moving_heads.items[i];
        if (!agent_lives(world, ref)) continue;
        Agent *agent = agent_at(world, ref.slot);
        agent->head_moves = agent_is_stalled(world, ref.slot) || advance_head(world, ref.slot);
        if (agent->head_moves)
            world->moving_heads.items[kept++] = ref;
        else
            *head_at(world, ref.slot) = (Head){0};
    }
    world->moving_heads.count = kept;
}
