#include "fight.h"

// A waiting script, upvalues that change, a handler, random draws, deaths and spawns.
static const char MAIN[] =
    "local spar = require 'spar'\n"
    "local robot = require 'fighter'\n"
    "local hits = 0\n"
    "return spar.scenario { name = 'busy', map = 'arena', script = function(world)\n"
    "  world:on('hit', function(event) hits = hits + 1; event.target:damage(hits % 40) end)\n"
    "  for round = 1, math.huge do\n"
    "    print('round', round)\n"
    "    world:spawn(robot, { x = 9 + 6 * math.random(), y = 6, team = 't' .. round % 2 })\n"
    "    world:wait(0.5)\n"
    "  end\n"
    "end }\n";

#define FIGHTER(fields)                                                                                      \
    "return require('spar').robot { name = 'fighter', base = require 'robots.trickster', " fields " }"

enum { TICKS = 420 };

// The hash of each tick as it stood just before it ran.
static void record_fight(Fight *fight, uint64_t *hashes, size_t budget) {
    fight_write(fight, "fighter.lua", FIGHTER(""));
    fight_start(fight, MAIN, budget);
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick == 100) fight_save(fight, "fighter.lua", FIGHTER("body = { radius = 0.6 }"));
        if (tick == 170) fight_save(fight, "fighter.lua", FIGHTER("body = { radiu = 1 }"));
        if (tick == 240) fight_save(fight, "fighter.lua", FIGHTER("personality = { cunning = 0 }"));
        hashes[tick] = match_hash(fight->live.match);
        fight_run(fight, 1);
    }
    assert_true(match_world(fight->live.match)->teams.items[0].hits > 0);
}

static void scrub(Fight *fight, const uint64_t *hashes) {
    int printed = fight->printed.length;
    for (int step = 0; step < TICKS; step++) {
        int tick = step * 149 % TICKS;
        match_seek(fight->live.match, tick);
        assert_int_equal(fight_tick(fight), tick);
        assert_true(match_hash(fight->live.match) == hashes[tick]);
    }
    match_seek(fight->live.match, 0);
    fight_run(fight, TICKS - 1);
    assert_true(match_hash(fight->live.match) == hashes[TICKS - 1]);
    assert_int_equal(fight->printed.length, printed);
}

FIGHT_TEST(seeking_to_any_tick_gives_its_hash_and_prints_nothing) {
    uint64_t hashes[TICKS];
    record_fight(fight, hashes, 0);
    scrub(fight, hashes);
}

FIGHT_TEST(thinned_history_stays_in_its_budget_and_still_reaches_every_tick) {
    fight_write(fight, "fighter.lua", FIGHTER(""));
    fight_start(fight, MAIN, 0);
    // Room for three keyframes at most, of the ten that the fight takes. A reload makes them larger.
    fight_save(fight, "fighter.lua", FIGHTER("grid_weight = 2"));
    size_t budget = 3 * match_keyframe_size(fight->live.match);
    live_stop(&fight->live);
    uint64_t hashes[TICKS];
    record_fight(fight, hashes, budget);
    scrub(fight, hashes);
    fight_run(fight, 1200);
    assert_in_range(match_history_size(fight->live.match), budget / 3, budget);
}

FIGHT_TEST(a_restart_gives_the_same_fight) {
    fight_write(fight, "fighter.lua", FIGHTER(""));
    fight_start(fight, MAIN, 0);
    fight_run(fight, 200);
    uint64_t first = match_hash(fight->live.match);
    for (int seed = 2; seed >= 1; seed--) {
        live_restart(&fight->live, seed);
        fight_run(fight, 200);
        assert_int_equal(match_hash(fight->live.match) == first, seed == 1);
    }
}

FIGHT_TEST(edits_that_fail_or_change_nothing_leave_the_fight_as_it_was) {
    fight_write(fight, "fighter.lua", FIGHTER(""));
    fight_start(fight, MAIN, 0);
    fight_run(fight, 300);
    uint64_t undisturbed = match_hash(fight->live.match);
    live_restart(&fight->live, 1);
    fight_run(fight, 150);
    fight_save(fight, "fighter.lua",
               "require('spar').robot { name = 'fighter', body = { radius = 2 } } error 'late'");
    assert_true(fight->live.has_fault);
    fight_run(fight, 50);
    fight_save(fight, "fighter.lua", "math.random() " FIGHTER(""));
    assert_false(fight->live.has_fault);
    fight_run(fight, 100);
    assert_true(match_hash(fight->live.match) == undisturbed);
}

FIGHT_TEST(an_edit_after_a_rewind_replaces_the_future) {
    uint64_t hashes[TICKS];
    record_fight(fight, hashes, 0);
    match_seek(fight->live.match, 50);
    fight_save(fight, "fighter.lua", FIGHTER("body = { speed = 1 }"));
    fight_run(fight, 250);
    uint64_t branch = match_hash(fight->live.match);
    assert_true(branch != hashes[300]);
    assert_near(match_world(fight->live.match)->discs.items[0].radius, 0.42, 0);
    match_seek(fight->live.match, 49);
    assert_true(match_hash(fight->live.match) == hashes[49]);
    fight_run(fight, 251);
    assert_true(match_hash(fight->live.match) == branch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(seeking_to_any_tick_gives_its_hash_and_prints_nothing),
        fight_test(thinned_history_stays_in_its_budget_and_still_reaches_every_tick),
        fight_test(a_restart_gives_the_same_fight),
        fight_test(edits_that_fail_or_change_nothing_leave_the_fight_as_it_was),
        fight_test(an_edit_after_a_rewind_replaces_the_future),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
