#include "fight.h"

#include "match/recording/verify.h"
#include "workbench/console.h"
#include "workbench/live_replay.h"

// The running script holds `push`, so only a replay can change it. The player steers the first agent.
#define SCENARIO(push, each_tick)                                                                            \
    "local spar = require 'spar' print 'loading'\n"                                                          \
    "return spar.scenario { name = 's', params = { gap = 3 }, script = function(world)\n"                    \
    "  local a = world:spawn(require 'robots.brute', { x = 0, y = 0, team = 'a' })\n"                        \
    "  world:spawn(require 'robots.coward', { x = world.params.gap, y = 0, team = 'b' })\n"                  \
    "  while true do\n"                                                                                      \
    "    if world.input.pressed.go then a:teleport(a.x + " push ", a.y + world.input.x) end\n"               \
    "    print(world.tick) " each_tick " world:step()\n"                                                     \
    "  end\n"                                                                                                \
    "end }\n"

enum { GOAL = 200 }; // ticks
enum { SMALL_BUDGET = 64 << 10 };

// Plays on to that tick. The last line comes at GOAL itself.
static void play_to(Fight *fight, Tick tick) {
    while (fight_tick(fight) < tick) {
        Tick now = fight_tick(fight);
        if (now % 40 == 10)
            live_input(&fight->live, &(Input){.move = {(double)(now % 3) - 1, 0}, .pressed = "go "});
        fight_run(fight, 1);
        if (now + 1 == 50 || now + 1 == GOAL) assert_true(console_run(&fight->live, "it:damage(3)", 2));
    }
}

static void catch_up(Fight *fight) {
    while (live_replay_advance(&fight->live, 1)) {
    }
}

static void replay(Fight *fight) {
    live_replay(&fight->live);
    catch_up(fight);
}

static uint64_t hash(const Fight *fight) {
    return match_hash(fight->live.match);
}

static const char *notice(const Fight *fight) {
    return text_string(&fight->live.notice);
}

static void assert_fresh_run_is_the_same(Fight *fight) {
    uint64_t replayed = hash(fight);
    Tick tick = fight_tick(fight);
    live_restart(&fight->live, 1);
    play_to(fight, tick);
    assert_int_equal(hash(fight), replayed);
}

FIGHT_TEST(a_replay_gives_what_a_fresh_run_gives_with_the_same_input_and_prints_nothing) {
    fight_start(fight, SCENARIO("1", ""), 0);
    play_to(fight, GOAL);
    uint64_t old = hash(fight);
    replay(fight);
    assert_int_equal(hash(fight), old);
    fight_save(fight, "main.lua", SCENARIO("2", ""));
    text_clear(&fight->printed);
    int transcribed = fight->live.transcript.length;
    replay(fight);
    assert_string_equal(notice(fight), "replayed with edits to tick 200\n");
    assert_int_not_equal(hash(fight), old);
    assert_true(fight->printed.length == 0 && fight->live.transcript.length == transcribed);
    play_to(fight, GOAL + 1);
    assert_string_equal(text_string(&fight->printed), "200\n");
    assert_fresh_run_is_the_same(fight);
}

FIGHT_TEST(the_sliders_are_in_force_from_the_start) {
    fight_start(fight, SCENARIO("1", ""), 0);
    play_to(fight, GOAL);
    uint64_t old = hash(fight);
    live_tweak(&fight->live, "main\tscenario\ts\tparams.gap\t3", &(double){6});
    replay(fight);
    assert_int_not_equal(hash(fight), old);
    assert_contains(text_string(&fight->live.tweaks), "params.gap");
    assert_fresh_run_is_the_same(fight);
}

FIGHT_TEST(the_old_outcome_becomes_ghosts_and_the_new_past_has_its_reasons) {
    fight_start(fight, SCENARIO("1", ""), 0);
    play_to(fight, GOAL);
    float old = moment_find(trace_at(&fight->live.trace, 11), 1)->x;
    fight_save(fight, "main.lua", SCENARIO("-2", ""));
    replay(fight);
    assert_near(moment_find(trace_at(&fight->live.ghosts, 11), 1)->x, old, 0);
    assert_near(moment_find(trace_at(&fight->live.trace, 11), 1)->x, old - 3, 0.2);
    int decisions = 0;
    for (Tick tick = 0; tick <= GOAL; tick++) {
        const Notes *notes = &trace_at(&fight->live.trace, tick)->notes;
        for (int i = 0; i < notes->all.count; i++)
            decisions += notes->all.items[i].kind == NOTE_DECISION;
    }
    assert_true(decisions > 0);
}

FIGHT_TEST(after_a_rewind_the_input_that_was_to_come_still_comes) {
    fight_start(fight, SCENARIO("1", ""), 0);
    play_to(fight, GOAL - 1);
    live_seek(&fight->live, 30);
    fight_save(fight, "main.lua", SCENARIO("2", ""));
    replay(fight);
    assert_int_equal(fight_tick(fight), 30);
    while (fight_tick(fight) < GOAL - 1) {
        live_input(&fight->live, &(Input){0});
        fight_run(fight, 1);
    }
    assert_fresh_run_is_the_same(fight);
}

FIGHT_TEST(cancelling_loses_nothing_and_a_save_meanwhile_is_not_missed) {
    fight_start(fight, SCENARIO("1", ""), 0);
    play_to(fight, GOAL);
    uint64_t old = hash(fight);
    fight_write(fight, "main.lua", SCENARIO("2", ""));
    live_replay(&fight->live);
    assert_true(live_replay_advance(&fight->live, -1));
    assert_true(live_replay_cancel(&fight->live));
    assert_false(live_replay_advance(&fight->live, 1));
    assert_true(hash(fight) == old && trace_end(&fight->live.trace) == GOAL + 1);
    fight_notice_saves(fight);
    assert_contains(notice(fight), "reloaded");
    live_replay(&fight->live);
    assert_true(live_replay_advance(&fight->live, -1));
    fight_save(fight, "main.lua", SCENARIO("3", ""));
    catch_up(fight);
    assert_fresh_run_is_the_same(fight);
}

FIGHT_TEST(files_that_do_not_load_leave_the_present_fight) {
    fight_start(fight, SCENARIO("1", ""), 0);
    play_to(fight, GOAL);
    uint64_t old = hash(fight);
    fight_write(fight, "main.lua", "not Lua");
    replay(fight);
    assert_true(fight->live.has_fault && hash(fight) == old);
    assert_contains(notice(fight), "not replayed");
    fight_save(fight, "main.lua", SCENARIO("1", ""));
    assert_false(fight->live.has_fault);
}

FIGHT_TEST(a_fight_that_fails_stands_there_and_its_fix_goes_all_the_way) {
    fight_start(fight, SCENARIO("1", ""), 0);
    play_to(fight, GOAL);
    fight_save(fight, "main.lua", SCENARIO("2", "assert(world.tick < 70)"));
    replay(fight);
    assert_true(fight->live.halted && fight->live.has_fault && fight_tick(fight) == 70);
    assert_contains(notice(fight), "tick 200: the fight now fails at tick 70");
    fight_save(fight, "main.lua", SCENARIO("2", ""));
    catch_up(fight);
    assert_true(!fight->live.has_fault && fight_tick(fight) == GOAL);
    assert_int_equal(trace_end(&fight->live.ghosts), GOAL + 1);
    assert_fresh_run_is_the_same(fight);
}

FIGHT_TEST(a_fight_that_ends_early_and_a_line_that_fails_are_told) {
    fight_start(fight, SCENARIO("1", ""), 0);
    play_to(fight, GOAL);
    fight_save(fight, "main.lua",
               SCENARIO("1", "if world.tick == 5 then world:agents()[2]:remove() end "
                             "if world.tick == 70 then world:finish() end"));
    replay(fight);
    assert_true(match_state(fight->live.match)->over);
    assert_contains(notice(fight),
                    "the fight now ends at tick 70\nleft out the console line of tick 50, it:damage(3): ");
}

FIGHT_TEST(a_forgotten_beginning_is_replayed_until_its_input_no_longer_fits) {
    fight_start(fight, SCENARIO("1", ""), SMALL_BUDGET);
    play_to(fight, GOAL);
    assert_true(match_first_tick(fight->live.match) > 50);
    for (int again = 0; again < 2; again++) {
        fight_save(fight, "main.lua", again ? SCENARIO("3", "") : SCENARIO("2", ""));
        replay(fight);
    }
    assert_fresh_run_is_the_same(fight);
    for (int tick = 0; tick < GOAL; tick++) {
        live_input(&fight->live, &(Input){.pressed = "other "});
        fight_run(fight, 1);
    }
    uint64_t old = hash(fight);
    replay(fight);
    assert_contains(notice(fight), "first inputs are forgotten");
    assert_int_equal(hash(fight), old);
}

FIGHT_TEST(the_replay_has_a_recording_that_verifies_and_a_cancelled_one_has_none) {
    char first[PATH_SIZE + 16], second[PATH_SIZE + 16];
    snprintf(first, sizeof first, "%s/f.spar", fight->folder);
    snprintf(second, sizeof second, "%s/f-2.spar", fight->folder);
    fight->record_path = first;
    fight_start(fight, SCENARIO("1", ""), 0);
    play_to(fight, GOAL);
    live_tweak(&fight->live, "main\tscenario\ts\tparams.gap\t3", &(double){6});
    fight_save(fight, "main.lua", SCENARIO("2", ""));
    live_replay(&fight->live);
    assert_true(live_replay_advance(&fight->live, -1) && live_replay_cancel(&fight->live));
    assert_int_equal(path_info(second).kind, PATH_MISSING);
    replay(fight);
    play_to(fight, GOAL + 20);
    recorder_flush(fight->live.recorder);
    Fault fault;
    Recording *recording = recording_open(second, &fault);
    if (!verify_recording(recording, SPAR_SHIPPED, NULL, &fault)) fail_msg("%s", fault.message);
    assert_int_equal(recording->hash, hash(fight));
    recording_close(recording);
}

FIGHT_TEST(a_notice_of_old_code_offers_the_key_until_a_replay_or_restart) {
    fight_start(fight, SCENARIO("1", ""), 0);
    live_announce(&fight->live, "reloaded a.lua\na: mass 1 -> 2\n");
    assert_true(!strstr(notice(fight), "replay") && !fight->live.runs_old_code);
    for (int restarts = 0; restarts < 2; restarts++) {
        live_announce(&fight->live, "reloaded a.lua\nnot updated: the script\n");
        assert_contains(notice(fight), "replay with edits");
        live_announce(&fight->live, "saved\n");
        assert_true(fight->live.runs_old_code);
        if (restarts) live_restart(&fight->live, 1);
        if (!restarts) replay(fight);
        assert_false(fight->live.runs_old_code);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(a_replay_gives_what_a_fresh_run_gives_with_the_same_input_and_prints_nothing),
        fight_test(the_sliders_are_in_force_from_the_start),
        fight_test(the_old_outcome_becomes_ghosts_and_the_new_past_has_its_reasons),
        fight_test(after_a_rewind_the_input_that_was_to_come_still_comes),
        fight_test(cancelling_loses_nothing_and_a_save_meanwhile_is_not_missed),
        fight_test(files_that_do_not_load_leave_the_present_fight),
        fight_test(a_fight_that_fails_stands_there_and_its_fix_goes_all_the_way),
        fight_test(a_fight_that_ends_early_and_a_line_that_fails_are_told),
        fight_test(a_forgotten_beginning_is_replayed_until_its_input_no_longer_fits),
        fight_test(the_replay_has_a_recording_that_verifies_and_a_cancelled_one_has_none),
        fight_test(a_notice_of_old_code_offers_the_key_until_a_replay_or_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
