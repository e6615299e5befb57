#include "unit.h"

#include "sim/actions.h"
#include "sim/agents.h"
#include "sim/body/animation.h"
#include "sim/body/figure.h"
#include "sim/body/limbs.h"
#include "sim/body/springs.h"
#include "sim/body/turning.h"
#include "sim/setup.h"
#include "sim/tick.h"

static double distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

static Vec3 random_vec3(Random *random, double extent) {
    Vec2 ground = random_point(random, -extent, extent);
    return vec3_above(ground, random_between(random, -extent, extent));
}

TEST(ik_reaches_any_reachable_point_and_points_at_the_rest) {
    Random random = random_stream(1, 0);
    int reachable = 0;
    for (int i = 0; i < 200000; i++) {
        Vec2 bones = random_point(&random, 0.2, 0.8);
        if (i % 3 == 0) bones.y = bones.x;
        Vec3 root = random_vec3(&random, 100), offset = random_vec3(&random, i % 100 == 0 ? 0 : 1);
        Vec3 target = vec3_add(root, offset), pole = i % 7 == 0 ? offset : random_vec3(&random, 1);
        Bones solved = ik_solve(root, target, bones.x, bones.y, pole);
        assert_near(distance(root, solved.joint), bones.x, 1e-6);
        assert_near(distance(solved.joint, solved.tip), bones.y, 1e-6);
        double span = vec3_length(offset);
        double shortfall = greater(0, greater(span - bones.x - bones.y, fabs(bones.x - bones.y) - span));
        assert_near(distance(solved.tip, target), shortfall, 1e-6);
        reachable += shortfall == 0;
    }
    assert_in_range(reachable, 50000, 150000);
}

static World *create_pair(int64_t seed) {
    World *world = world_create(seed);
    world->rules = (Rules){.force_per_speed = 6, .jolt_per_torque = 2};
    RobotSpec boxer = {.radius = FIGURE_RADIUS,
                       .mass = 80,
                       .health = 1,
                       .arm = 1,
                       .has_neck = true,
                       .neck_limit = 90,
                       .neck = spring_step(100, 6)};
    ActionSpec punch = {
        .rules = {.startup = 20,
                  .climax = 5,
                  .hits = true,
                  .hit = {.reach = 1, .arc = {360, {-1, 0}}, .height = INFINITY, .force = -1}},
        .limb = {.side = 1, .area = 25, .keys = {0, 2}}};
    LIST_PUSH(world->pose_keys, (PoseKey){0, {0.2, 0, 0}});
    LIST_PUSH(world->pose_keys, (PoseKey){1, {0.9, 0, 0}});
    world_define_robot(world, 0, &boxer);
    world_define_action(world, 0, &punch);
    agent_spawn(world, 0, NO_TEAM, vec(0, 0));
    agent_set_facing(world, agent_spawn(world, 0, NO_TEAM, vec(1, 0)), 180);
    return world;
}

static void run(World *world, int ticks) {
    for (int i = 0; i < ticks; i++) {
        world_simulate(world);
        world_end_tick(world);
    }
}

// The temple is 1.71 m up and the chin 1.56, both on the head's surface, so the line between them lies within
// it.
TEST(a_fist_lands_on_the_head_evenly_between_temple_and_chin) {
    enum { BLOWS = 2000, BINS = 4 };
    int bins[BINS] = {0};
    for (int seed = 0; seed < BLOWS; seed++) {
        World *world = create_pair(seed);
        action_start(world, 0, 0, agent_ref(world, 1), NULL);
        run(world, 20);
        Vec3 tip = limb_pose(world, 0, 20).tip;
        assert_true(distance(tip, (Vec3){1 - FIGURE_HEAD.x, 0, FIGURE_HEAD.z}) < FIGURE_HEAD_RADIUS + 0.001);
        assert_near(tip.z, 1.635, 0.075);
        bins[(int)((tip.z - 1.56) / 0.15 * BINS)]++;
        world_destroy(world);
    }
    for (int i = 0; i < BINS; i++)
        assert_near(bins[i], (double)BLOWS / BINS, 3.29 * sqrt(BLOWS * 0.25 * 0.75));
}

TEST(only_a_struck_head_is_stepped_and_only_until_it_rests) {
    World *world = create_pair(1);
    action_start(world, 0, 0, agent_ref(world, 1), NULL);
    run(world, 20);
    assert_int_equal(world->moving_heads.count, 0);
    run(world, 1);
    assert_int_equal(world->moving_heads.count, 1);
    run(world, 600);
    assert_true(world->moving_heads.count == 0 && !limb_of(world, 0));
    world_destroy(world);
}

// A parabola, so that a key too early or too late gives another value.
static Span add_keys(World *world, int count, double scale) {
    for (int i = 0; i < count; i++)
        LIST_PUSH(world->pose_keys, (PoseKey){i / 128.0, {scale * i * i, 0, 0}});
    return (Span){world->pose_keys.count - count, world->pose_keys.count};
}

static void assert_keys(const World *world, Span span, int count, double scale) {
    assert_int_equal(span.end - span.first, count);
    for (int i = 0; i < count; i++) {
        double halfway = i + 1 < count ? i * i + i + 0.5 : i * i;
        assert_true(keys_sample(world->pose_keys.items, span, i / 128.0).x == scale * i * i);
        assert_true(keys_sample(world->pose_keys.items, span, (i + 0.5) / 128).x == scale * halfway);
    }
}

TEST(actions_keep_any_number_of_keys_through_redefinitions_and_copies) {
    enum { ACTIONS = 4 };
    World *world = world_create(1), *copy = world_create(1);
    Random random = random_stream(1, 0);
    int limbs[ACTIONS] = {0}, heads[ACTIONS] = {0};
    for (int round = 0; round < 100; round++) {
        int action = round < ACTIONS ? round : (int)(random_unit(&random) * ACTIONS), total = 0;
        limbs[action] = round % 3 == 0 ? 0 : (int)(random_unit(&random) * 300);
        heads[action] = (int)(random_unit(&random) * 4);
        ActionSpec spec = {.limb.keys = add_keys(world, limbs[action], action + 1)};
        spec.head = add_keys(world, heads[action], -action - 1);
        world_define_action(world, action, &spec);
        world_copy(copy, world);
        for (int i = 0; i < copy->action_specs.count; i++) {
            assert_keys(copy, copy->action_specs.items[i].limb.keys, limbs[i], i + 1);
            assert_keys(copy, copy->action_specs.items[i].head, heads[i], -i - 1);
            total += limbs[i] + heads[i];
        }
        assert_int_equal(copy->pose_keys.count, total);
    }
    world_destroy(world);
    world_destroy(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ik_reaches_any_reachable_point_and_points_at_the_rest),
        cmocka_unit_test(a_fist_lands_on_the_head_evenly_between_temple_and_chin),
        cmocka_unit_test(only_a_struck_head_is_stepped_and_only_until_it_rests),
        cmocka_unit_test(actions_keep_any_number_of_keys_through_redefinitions_and_copies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
