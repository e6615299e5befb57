#include "unit.h"

#include "../shipped_rules.h"
#include "sim/agents.h"
#include "sim/body/turning.h"
#include "sim/motion/flight.h"
#include "sim/resume.h"
#include "sim/setup.h"
#include "sim/steering/steering.h"
#include "sim/tick.h"
#include "sim/validate.h"
#include "sim/world/cruise.h"
#include "sim/world/queries.h"

static const double RADII[] = {0.05, 0.3, 0.4, 0.4, 0.4, 0.45, 0.9, 6};

static World *create_world(int64_t seed) {
    World *world = world_create(seed);
    world->rules = shipped_rules();
    for (int i = 0; i < COUNT_OF(RADII); i++)
        world_define_robot(world, i,
                           &(RobotSpec){.radius = RADII[i], .mass = 400 * RADII[i], .speed = 3, .health = 1});
    return world;
}

static void nothing(void *context, int slot) {
    (void)context, (void)slot;
}

static void tick(World *world) {
    world_simulate(world);
    world->events.count = 0;
    agents_reap(world, nothing, NULL);
    world_end_tick(world);
    Breach breach = world_validate(world);
    if (breach.rule) fail_msg("tick %d, slot %d: %s", (int)world->tick, breach.slot, breach.rule);
}

// Some huddle, and some are kilometres away, which makes far cells share buckets.
static Vec2 scattered(Random *random) {
    double extent = random_unit(random) < 0.9 ? 25 : 5000;
    return random_point(random, -extent, extent);
}

static void meddle(World *world, Random *random, int kinds, Vec2 place) {
    double roll = random_unit(random);
    const IntList *living = query_all(world, &ANYONE);
    if (roll < 0.3 || living->count == 0) {
        agent_spawn(world, (int)random_up_to(random, (uint64_t)kinds - 1), NO_TEAM, place);
        return;
    }
    int slot = living->items[random_up_to(random, (uint64_t)living->count - 1)];
    if (roll < 0.4)
        agent_remove(world, slot);
    else if (roll < 0.5)
        agent_place(world, slot, place);
    else if (roll < 0.55)
        agent_become(world, slot, (int)random_up_to(random, (uint64_t)kinds - 1));
    else
        steering_move_to(world, slot,
                         &(Steering){.mode = STEER_TO_POINT, .goal = place, .speed = roll < 0.7 ? 30 : -1});
}

static void check_queries(World *world, Vec2 point, Vec2 other, double radius) {
    int nearest = query_nearest(world, point, &ANYONE);
    RayHit hit = query_raycast(world, point, other, &ANYONE);
    const IntList *near = query_near(world, point, radius, &ANYONE);
    int touching = 0;
    double first_entry = INFINITY;
    for (int i = 0; i < world->roster.count; i++) {
        int slot = world->roster.items[i];
        const Disc *disc = disc_at(world, slot);
        if (!agent_at(world, slot)->alive) continue;
        assert_true(vec_distance(point, disc_at(world, nearest)->position) <=
                    vec_distance(point, disc->position));
        if (vec_distance(point, disc->position) <= radius + disc->radius)
            assert_true(touching < near->count && near->items[touching++] == slot);
        double entry = circle_entry(point, vec_sub(other, point), disc->position, disc->radius);
        if (entry <= 1) first_entry = lesser(first_entry, entry);
    }
    assert_int_equal(near->count, touching);
    assert_near(hit.share, first_entry, 0);
}

TEST(queries_agree_with_a_look_at_everyone) {
    Random random = random_stream(1, 0);
    World *world = create_world(1);
    for (int round = 0; round < 4000; round++) {
        meddle(world, &random, round % 50 == 0 ? COUNT_OF(RADII) : COUNT_OF(RADII) - 1, scattered(&random));
        if (round % 7 == 0) tick(world);
        Vec2 point = scattered(&random), other = scattered(&random);
        check_queries(world, point, other, random_between(&random, 0, round % 10 == 0 ? 100 : 3));
    }
    assert_true(world->roster.count > 500);
    world_destroy(world);
}

static int nearest_by_hand(World *world, Vec2 point, const Filter *filter) {
    const IntList *all = query_all(world, filter);
    int best = -1;
    for (int i = 0; i < all->count; i++)
        if (best < 0 || vec_distance_squared(point, disc_at(world, all->items[i])->position) <
                            vec_distance_squared(point, disc_at(world, best)->position))
            best = all->items[i];
    return best;
}

// Each team stands apart, on whole metres, so that there are ties.
static void muster(World *world, Random *random, int teams) {
    int team = (int)random_up_to(random, (uint64_t)teams) - 1;
    Vec2 at = random_point(random, 0, 60);
    agent_spawn(world, 1 + (int)random_up_to(random, 1), team, vec(floor(at.x) + 200 * team, floor(at.y)));
}

TEST(the_nearest_of_a_distant_army_is_the_one_that_a_look_at_everyone_finds) {
    for (int teams = 2; teams < 100; teams += 66) {
        Random random = random_stream(teams, 0);
        World *world = create_world(teams);
        LIST_RESIZE(world->teams, teams);
        for (int i = 0; i < 700; i++)
            muster(world, &random, teams);
        int by_tree = 0;
        for (int round = 0; round < 3000; round++) {
            if (round % 500 == 499) tick(world);
            if (round % 20 == 0) muster(world, &random, teams);
            Filter filter = ANYONE;
            *(round % 3 ? &filter.enemies_of : &filter.team) =
                (int)random_up_to(&random, (uint64_t)teams - 1);
            filter.robot = round % 5 ? ANY : 1;
            Vec2 point = vec(floor(random_between(&random, -300, 200 * teams)),
                             floor(random_between(&random, -50, 100)));
            int nearest = query_nearest(world, point, &filter);
            assert_int_equal(nearest, nearest_by_hand(world, point, &filter));
            by_tree += world->scratch.tree.nodes.count > 0;
            if (round % 25 == 0 && nearest >= 0) agent_remove(world, nearest);
        }
        assert_true(by_tree > 2000);
        world_destroy(world);
    }
}

static int count_pairs_by_hand(const World *world) {
    int count = 0;
    for (int a = 0; a < world->discs.count; a++)
        for (int b = 0; b < a; b++)
            count += vec_distance(disc_at(world, a)->position, disc_at(world, b)->position) <
                     disc_at(world, a)->radius + disc_at(world, b)->radius + GRID_PAIR_MARGIN;
    return count;
}

TEST(the_grid_pairs_every_two_that_touch_once) {
    for (int seed = 0; seed < 200; seed++) {
        Random random = random_stream(seed, 0);
        World *world = create_world(seed);
        for (int i = 0; i <= seed * 2; i++) {
            int robot = (int)random_up_to(&random, COUNT_OF(RADII) - (i % 40 == 0 ? 1 : 2));
            agent_spawn(world, robot, NO_TEAM,
                        seed % 2 ? scattered(&random) : random_point(&random, 0, sqrt(seed) + 1));
        }
        pairs_find(&world->scratch.pairs, queries_grid(world));
        assert_int_equal(world->scratch.pairs.all.count, count_pairs_by_hand(world));
        world_destroy(world);
    }
}

static void assert_nobody_in_a_wall(World *world) {
    const IntList *living = query_all(world, &ANYONE);
    for (int i = 0; i < living->count; i++) {
        const Disc *disc = disc_at(world, living->items[i]);
        assert_true(distance_to_blocked(world->map, disc->position) > disc->radius - 1e-6);
    }
}

TEST(random_orders_leave_nobody_in_a_wall) {
    for (int seed = 0; seed < 12; seed++) {
        Random random = random_stream(seed, 0);
        World *world = create_world(seed);
        Map *maps[] = {random_map(&random, 16, 0.15), random_map(&random, 12, 0.15)};
        for (int round = 0; round < 400; round++) {
            world_set_map(world, maps[round / 100 % 2]);
            meddle(world, &random, COUNT_OF(RADII) - 1, random_point(&random, -2, 18));
            tick(world);
            assert_nobody_in_a_wall(world);
        }
        world_destroy(world);
        map_destroy(maps[0]);
        map_destroy(maps[1]);
    }
}

TEST(a_copy_goes_on_exactly_as_the_original) {
    Random random = random_stream(9, 0);
    World *original = create_world(9), *copy = world_create(0);
    for (int round = 0; round < 600; round++) {
        // The copy's grid is always fresh, and the original's is not.
        world_copy(copy, original);
        Random same = random;
        meddle(original, &random, COUNT_OF(RADII), random_point(&random, 0, 20));
        meddle(copy, &same, COUNT_OF(RADII), random_point(&same, 0, 20));
        uint64_t before = world_hash(original);
        tick(original);
        tick(copy);
        assert_true(world_hash(original) == world_hash(copy) && world_hash(original) != before);
    }
    world_destroy(original);
    world_destroy(copy);
}

static void disturb(World *world, Random *random) {
    meddle(world, random, COUNT_OF(RADII) - 1, random_point(random, 0, 20));
    const IntList *living = query_all(world, &ANYONE);
    if (living->count == 0) return;
    int slot = living->items[random_up_to(random, (uint64_t)living->count - 1)];
    Steering along = {.mode = STEER_ALONG, .goal = random_point(random, -0.7, 0.7), .speed = -1};
    switch (random_up_to(random, 4)) {
    case 0: steering_walk(world, slot, &along); break;
    case 1: agent_set_facing(world, slot, 30); break;
    case 2: flight_jump(world, slot, 3); break;
    case 3: resume_stun(world, slot, 10); break;
    default: steering_stop(world, slot); break;
    }
}

TEST(on_open_ground_a_cruise_changes_nothing) {
    Random random = random_stream(4, 0);
    World *cruising = create_world(4), *attended = create_world(4);
    int cruises = 0;
    for (int round = 0; round < 1500; round++) {
        Random same = random;
        disturb(cruising, &random);
        disturb(attended, &same);
        for (int slot = 0; slot < attended->agents.count; slot++) {
            cruise_end(attended, slot);
            cruises += is_cruising(cruising, slot);
        }
        tick(cruising);
        tick(attended);
        assert_true(world_hash(cruising) == world_hash(attended));
    }
    assert_true(cruises > 50000);
    world_destroy(cruising);
    world_destroy(attended);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_agree_with_a_look_at_everyone),
        cmocka_unit_test(the_nearest_of_a_distant_army_is_the_one_that_a_look_at_everyone_finds),
        cmocka_unit_test(the_grid_pairs_every_two_that_touch_once),
        cmocka_unit_test(random_orders_leave_nobody_in_a_wall),
        cmocka_unit_test(a_copy_goes_on_exactly_as_the_original),
        cmocka_unit_test(on_open_ground_a_cruise_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
