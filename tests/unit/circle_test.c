// The circle through hot reloads, which a Lua test cannot make. The checks are in the scenario.
#include "fight.h"

enum { SEEDS = 200, RELOADS = 3, TICKS_APART_MOST = 150 };

static void write_tuning(Fight *fight, Random *random, int version) {
    int drawn[5];
    for (int i = 0; i < COUNT_OF(drawn); i++)
        drawn[i] = (int)random_up_to(random, 3);
    Text text = {0};
    text_format(
        &text,
        "return { version = %d, grid_weight = %d, attack_weight = %d, circle = { slots = %d, radius = 2,"
        " outer_radius = 3.5, grid_capacity = %d, attack_capacity = %d, one_at_a_time = %s } }",
        version, 2 + drawn[0] / 2, 2 + drawn[1] / 2, 2 + drawn[2], 3 + drawn[3], 3 + drawn[4],
        version % 5 == 0 ? "true" : "false");
    fight_write(fight, "tuning.lua", text.bytes);
    text_free(&text);
}

// An edited copy of one of the circle's own modules, so that all of them are run again.
static void write_reservations(Fight *fight, int version) {
    Text text = {0};
    assert_int_equal(file_read(SPAR_SHIPPED "/lua/spar/helpers/circle/reservations.lua", &text), 0);
    text_format(&text, "-- %d\n", version);
    fight_write(fight, "spar/helpers/circle/reservations.lua", text.bytes);
    text_free(&text);
}

FIGHT_TEST(no_capacity_leaks_and_every_waiter_gets_a_turn) {
    Random random = random_stream(1, 0);
    Text scenario = {0};
    int version = 0;
    assert_int_equal(file_read(SPAR_SHIPPED "/tests/lua/support/circle_chaos.lua", &scenario), 0);
    write_tuning(fight, &random, version);
    fight_start(fight, scenario.bytes, 1);
    text_free(&scenario);
    for (int seed = 1; seed <= SEEDS; seed++) {
        live_restart(&fight->live, seed);
        for (int reload = 0; reload < RELOADS; reload++) {
            fight_run(fight, 1 + (int)random_up_to(&random, TICKS_APART_MOST));
            write_tuning(fight, &random, ++version);
            if (reload == 1) write_reservations(fight, version);
            fight_notice_saves(fight);
            assert_contains(text_string(&fight->live.notice), "post: data.version");
        }
        while (live_step(&fight->live)) {
        }
        if (fight->live.has_fault)
            fail_msg("seed %d, tick %d: %s", seed, (int)fight_tick(fight), fight->live.fault.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {fight_test(no_capacity_leaks_and_every_waiter_gets_a_turn)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
