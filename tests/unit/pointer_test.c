// The pointer and the right stick are commands like any other input, but a mouse that merely moves harms
// nothing.
#include "fight.h"

#include "match/recording/verify.h"
#include "workbench/live_replay.h"

#define SCENARIO(player)                                                                                     \
    "local spar = require 'spar'\n"                                                                          \
    "local brain = require('spar.controls').brain { name = 'b', twin_stick = true }\n"                       \
    "return spar.scenario { name = 's', script = function(world)\n"                                          \
    "  world:spawn(spar.robot { name = 'r', brain = brain }).memory.player = '" player "'\n"                 \
    "  world:wait(1e6) end }"

enum { TICKS = 60 };

static Input aim_at(Tick tick) {
    return (Input){.points = true, .pointer = {3, (double)tick}, .right_stick = {tick % 20 < 5 ? -1 : 0, 0}};
}

// Returns a hash of the hashes of those ticks.
static uint64_t play(Fight *fight, Input (*hands)(Tick)) {
    uint64_t all = 0;
    for (int i = 0; i < TICKS; i++) {
        Input input = hands(fight_tick(fight));
        live_input(&fight->live, &input);
        fight_run(fight, 1);
        all = hash_int(all, (int64_t)match_hash(fight->live.match));
    }
    return all;
}

static Input wander(Tick tick) {
    return (Input){.points = true, .pointer = {(double)-tick, -7}};
}

static Input rest(Tick tick) {
    (void)tick;
    return wander(0);
}

static int commands(const Fight *fight) {
    return log_end(match_log(fight->live.match));
}

FIGHT_TEST(a_moving_mouse_leaves_a_rewound_fight_its_future_and_a_stick_does_not) {
    fight_start(fight, SCENARIO("human"), 0);
    uint64_t played = play(fight, aim_at);
    live_seek(&fight->live, 0);
    assert_true(play(fight, wander) == played);
    live_seek(&fight->live, 10);
    live_input(&fight->live, &(Input){.right_stick = {0, 1}});
    assert_int_equal(match_last_tick(fight->live.match), 10);
    live_restart(&fight->live, 1);
    assert_true(play(fight, wander) != played);
}

FIGHT_TEST(a_mouse_is_logged_only_while_it_moves_in_a_fight_that_reads_it) {
    fight_start(fight, SCENARIO("masher"), 0);
    play(fight, wander);
    assert_int_equal(commands(fight), 0);
    live_stop(&fight->live);
    fight_start(fight, SCENARIO("human"), 0);
    play(fight, rest);
    assert_int_equal(commands(fight), 1);
}

FIGHT_TEST(a_recording_and_a_replay_with_edits_aim_as_the_player_did) {
    static char path[PATH_SIZE + 16];
    snprintf(path, sizeof path, "%s/fight.spar", fight->folder);
    fight->record_path = path;
    fight_start(fight, SCENARIO("human"), 0);
    play(fight, aim_at);
    uint64_t played = match_hash(fight->live.match);
    live_replay(&fight->live);
    while (live_replay_advance(&fight->live, 1)) {
    }
    assert_true(match_hash(fight->live.match) == played);
    Fault fault;
    Recording *recording = recording_open(path, &fault);
    assert_true(recording && recording->steps > TICKS);
    if (!verify_recording(recording, SPAR_SHIPPED, NULL, &fault)) fail_msg("%s", fault.message);
    recording_close(recording);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(a_moving_mouse_leaves_a_rewound_fight_its_future_and_a_stick_does_not),
        fight_test(a_mouse_is_logged_only_while_it_moves_in_a_fight_that_reads_it),
        fight_test(a_recording_and_a_replay_with_edits_aim_as_the_player_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
