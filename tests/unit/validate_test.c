// The validator finds each kind of fault that it is there for, and leaves the world as it was.
#include "unit.h"

#include "../shipped_rules.h"
#include "sim/agents.h"
#include "sim/motion/flight.h"
#include "sim/resume.h"
#include "sim/setup.h"
#include "sim/steering/anchors.h"
#include "sim/steering/steering.h"
#include "sim/tick.h"
#include "sim/validate.h"
#include "sim/world/sides.h"

enum { WALKER, STANDER, HOLDER, OTHER };
enum { PLAIN, QUICK };

static void walk_to(World *world, int slot, Vec2 goal) {
    steering_move_to(world, slot, &(Steering){.mode = STEER_TO_POINT, .goal = goal, .speed = -1});
}

// One cruises on its way, one cruises where it stands, and a third holds an anchor on that one.
static World *create_world(void) {
    World *world = world_create(1);
    world->rules = shipped_rules();
    RobotSpec robot = {.radius = 0.4,
                       .mass = 80,
                       .speed = 3,
                       .health = 1,
                       .ring_count = 1,
                       .rings = {{.gap = 1, .points = 4}}};
    world_define_robot(world, PLAIN, &robot);
    robot.speed = 6;
    world_define_robot(world, QUICK, &robot);
    world_define_action(world, 0, &(ActionSpec){.rules = {.startup = 30}});
    for (int slot = WALKER; slot <= OTHER; slot++)
        agent_spawn(world, PLAIN, world_team(world, "red"), vec(0, 10 * slot));
    walk_to(world, WALKER, vec(100, 0));
    assert_int_equal(anchor_claim(world, HOLDER, STANDER, 1), CLAIM_OK);
    for (int tick = 0; tick < 2; tick++) {
        world_simulate(world);
        world_end_tick(world);
    }
    assert_true(is_cruising(world, WALKER) && is_cruising(world, STANDER));
    assert_null(world_validate(world).rule);
    return world;
}

static void expect_breach(World *world, int slot, const char *words) {
    Breach breach = world_validate(world);
    assert_non_null(breach.rule);
    if (!strstr(breach.rule, words)) fail_msg("\"%s\" is not in \"%s\"", words, breach.rule);
    assert_int_equal(breach.slot, slot);
    world_destroy(world);
}

enum { MOVE, WALK, START, JUMP, STUN, CLAIM, STOP, BECOME, REMOVE, ORDERS };

static void give_order(World *world, int slot, int order) {
    switch (order) {
    case MOVE: walk_to(world, slot, vec(-50, 3)); break;
    case WALK:
        steering_walk(world, slot, &(Steering){.mode = STEER_ALONG, .goal = {0, 1}, .speed = -1});
        break;
    case START: action_start(world, slot, 0, (AgentRef){0}, NULL); break;
    case JUMP: flight_jump(world, slot, 3); break;
    case STUN: resume_stun(world, slot, 10); break;
    case CLAIM: anchor_claim(world, slot, OTHER, 1); break;
    case STOP: steering_stop(world, slot); break;
    case BECOME: agent_become(world, slot, QUICK); break;
    default: agent_remove(world, slot); break;
    }
}

// Putting the cruise back afterwards leaves the world as an order that forgot `cruise_end` would.
TEST(an_order_that_forgets_to_end_a_cruise_is_found) {
    for (int slot = WALKER; slot <= STANDER; slot++) {
        for (int order = 0; order < ORDERS; order++) {
            // These change nothing for one that stands, so its cruise is still right.
            if (slot == STANDER && (order == STOP || order == BECOME)) continue;
            World *world = create_world();
            Cruise cruise = *cruise_at(world, slot);
            give_order(world, slot, order);
            assert_null(world_validate(world).rule);
            *cruise_at(world, slot) = cruise;
            expect_breach(world, slot, "cruise");
        }
    }
}

TEST(a_wrong_id_or_count_is_found) {
    World *world = create_world();
    agent_at(world, OTHER)->id = agent_at(world, WALKER)->id;
    expect_breach(world, OTHER, "order of the ids");
    world = create_world();
    world->teams.items[0].alive--;
    expect_breach(world, -1, "miscounted");
    world = create_world();
    world->roster.count--;
    expect_breach(world, -1, "neither free nor in the roster");
}

TEST(an_anchor_with_two_holders_or_none_is_found) {
    World *world = create_world();
    *anchoring_at(world, OTHER) = *anchoring_at(world, HOLDER);
    expect_breach(world, OTHER, "another holds");
    world = create_world();
    anchoring_at(world, HOLDER)->target = (AgentRef){0};
    expect_breach(world, STANDER, "taken by nobody");
}

TEST(a_disc_that_has_changed_behind_the_grids_back_is_found) {
    World *world = create_world();
    disc_at(world, OTHER)->position.x += 1;
    expect_breach(world, OTHER, "another place");
    world = create_world();
    disc_at(world, OTHER)->radius = 2;
    expect_breach(world, OTHER, "another size");
    world = create_world();
    grid_remove(&world->scratch.grid, OTHER);
    expect_breach(world, OTHER, "just the living");
}

TEST(validating_changes_nothing) {
    World *checked = create_world(), *control = create_world();
    for (int tick = 0; tick < 300; tick++) {
        assert_null(world_validate(checked).rule);
        World *both[] = {checked, control};
        for (int i = 0; i < 2; i++) {
            if (tick % 50 == 0) walk_to(both[i], OTHER, vec(tick, 0));
            world_simulate(both[i]);
            world_end_tick(both[i]);
        }
        assert_true(world_hash(checked) == world_hash(control));
    }
    world_destroy(checked);
    world_destroy(control);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_order_that_forgets_to_end_a_cruise_is_found),
        cmocka_unit_test(a_wrong_id_or_count_is_found),
        cmocka_unit_test(an_anchor_with_two_holders_or_none_is_found),
        cmocka_unit_test(a_disc_that_has_changed_behind_the_grids_back_is_found),
        cmocka_unit_test(validating_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
