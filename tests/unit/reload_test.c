#include "fight.h"

#define SPAR "local spar = require 'spar'\n"

// Spawns the robot of bot.lua as `a`, runs `setup`, and then prints `report` on every tick.
#define SCENARIO(fields, setup, report)                                                                      \
    SPAR "local bot = require 'bot'\n"                                                                       \
         "return spar.scenario { name = 's', " fields " script = function(world)\n"                          \
         "  local a = world:spawn(bot, { x = 1.5, y = 0.5 }) " setup "\n"                                    \
         "  while true do print(" report ") world:step() end\n"                                              \
         "end }\n"

#define BOT(fields) SPAR "return spar.robot { name = 'bot', " fields " }"
#define THINKER(code)                                                                                        \
    BOT("brain = spar.brain { name = 'b', interval = 0, think = function(agent)\n" code " end }")

static void assert_next_tick_prints(Fight *fight, const char *expected) {
    text_clear(&fight->printed);
    fight_run(fight, 1);
    assert_string_equal(text_string(&fight->printed), expected);
}

static const char *notice(const Fight *fight) {
    assert_false(fight->live.has_fault);
    return text_string(&fight->live.notice);
}

FIGHT_TEST(agents_keep_their_state_and_overrides_and_follow_the_new_definition) {
    fight_write(fight, "bot.lua", BOT(""));
    fight_start(fight,
                SCENARIO("", "a:damage(30) a.memory.n = 7 a.personality.lucidity = 0.1",
                         "a.robot == bot, a.x, a.health, a.memory.n, a.radius, a.personality.cunning, "
                         "a.personality.lucidity"),
                0);
    fight_run(fight, 5);
    fight_save(fight, "bot.lua", BOT("body = { radius = 1 }, personality = { cunning = 0.9, lucidity = 1 }"));
    assert_contains(notice(fight), "\nbot: cunning 0.5 -> 0.9\n");
    assert_contains(notice(fight), "\nbot: body.radius 0.4 -> 1\n");
    assert_null(strstr(notice(fight), "not updated"));
    assert_next_tick_prints(fight, "true\t1.5\t70\t7\t1\t0.9\t0.1\n");
}

#define LISTING(names) "local m = require 'actions.moves' " BOT("actions = { combat = { " names " } }")

FIGHT_TEST(a_notice_says_what_a_list_gains_and_loses) {
    fight_write(fight, "bot.lua", LISTING("m.step_in, m.circle_left"));
    fight_start(fight, SCENARIO("", "", "1"), 0);
    fight_save(fight, "bot.lua", LISTING("m.circle_right, m.step_in"));
    assert_contains(notice(fight), "\nbot: actions.combat gains circle right and loses circle left\n");
}

#define SWING(seconds)                                                                                       \
    SPAR "local swing = spar.action { name = 'swing', climax = " seconds ", cooldown = " seconds " }\n"
#define SWINGER(seconds) SWING(seconds) "return spar.robot { name = 'bot', data = { swing = swing } }"

FIGHT_TEST(a_running_action_ends_on_its_old_timing) {
    fight_write(fight, "bot.lua", SWINGER("1"));
    fight_start(fight, SCENARIO("", "", "a:act(bot.data.swing), a.time_left"), 0);
    fight_run(fight, 30);
    fight_save(fight, "bot.lua", SWINGER("2"));
    assert_next_tick_prints(fight, "false\t0.5\n");
    fight_run(fight, 88);
    assert_next_tick_prints(fight, "false\t0\n");
    assert_next_tick_prints(fight, "true\t2\n");
}

FIGHT_TEST(what_was_derived_is_kept_until_a_definition_changes) {
    fight_write(fight, "bot.lua", BOT(""));
    fight_start(
        fight,
        SCENARIO("",
                 "local calls = 0 "
                 "local width = spar.derived(function(r) calls = calls + 1 return 2 * r.body.radius end)",
                 "width[bot], calls"),
        0);
    fight_run(fight, 5);
    assert_next_tick_prints(fight, "0.8\t1\n");
    fight_save(fight, "bot.lua", BOT("body = { radius = 0.25 }"));
    assert_next_tick_prints(fight, "0.5\t2\n");
}

FIGHT_TEST(a_module_that_returns_a_function_updates_all_who_required_it) {
    fight_write(fight, "word.lua", "return function() return 'old' end");
    fight_write(
        fight, "bot.lua",
        "local word, calls = require 'word', 0\n" THINKER("calls = calls + 1 agent.state = word() .. calls"));
    fight_start(fight, SCENARIO("", "", "a.state"), 0);
    fight_run(fight, 3);
    assert_next_tick_prints(fight, "old3\n");
    fight_save(fight, "word.lua", "return function() return 'new' end");
    assert_contains(notice(fight), "b: think changed");
    fight_run(fight, 1);
    assert_next_tick_prints(fight, "new1\n");
}

FIGHT_TEST(an_edit_over_two_files_applies_whole_or_not_at_all) {
    fight_write(fight, "size.lua", "return { radius = 0.5 }");
    fight_write(fight, "bot.lua", BOT("body = { radius = require('size').radius * 1 }"));
    fight_start(fight, SCENARIO("", "", "a.radius"), 0);
    fight_save(fight, "size.lua", "return { width = 3 }");
    assert_true(fight->live.has_fault && string_ends_with(fight->live.fault.file, "bot.lua"));
    assert_next_tick_prints(fight, "0.5\n");
    fight_save(fight, "bot.lua", BOT("body = { radius = require('size').width / 2 }"));
    assert_next_tick_prints(fight, "1.5\n");
}

FIGHT_TEST(a_new_module_is_watched_even_while_it_is_missing_or_broken) {
    fight_write(fight, "bot.lua", BOT(""));
    fight_start(fight, SCENARIO("", "", "a.radius"), 0);
    fight_save(fight, "bot.lua", BOT("body = require 'body'"));
    assert_contains(fight->live.fault.message, "module 'body' not found");
    fight_save(fight, "body.lua", "return { radius = }");
    assert_true(string_ends_with(fight->live.fault.file, "body.lua"));
    fight_save(fight, "body.lua", "return { radius = 2 }");
    assert_next_tick_prints(fight, "2\n");
    fight_save(fight, "body.lua", "broken again");
    fight_save(fight, "bot.lua", BOT("body = { radius = 3 }"));
    assert_next_tick_prints(fight, "3\n");
}

FIGHT_TEST(a_dropped_name_stays_valid_and_a_new_brain_needs_no_restart) {
    fight_write(fight, "bot.lua", BOT(""));
    fight_start(fight, SCENARIO("", "", "a.robot.name, a.state"), 0);
    fight_run(fight, 9);
    fight_save(fight, "bot.lua", THINKER("agent.state = 'awake'"));
    fight_run(fight, 1);
    fight_save(fight, "bot.lua", SPAR "return spar.robot { name = 'other' }");
    assert_contains(notice(fight), "not updated: bot is no longer defined");
    assert_next_tick_prints(fight, "bot\tawake\n");
}

FIGHT_TEST(a_failed_tick_is_undone_and_the_next_save_retries_it) {
    fight_write(fight, "bot.lua", THINKER("agent:damage(1) assert(agent.health > 30, 'too weak')"));
    fight_start(fight, SCENARIO("", "", "world.tick, a.health"), 0);
    fight_run(fight, 69);
    uint64_t before = match_hash(fight->live.match);
    assert_false(live_step(&fight->live));
    assert_true(fight->live.halted && match_hash(fight->live.match) == before);
    assert_true(fight->live.fault.tick == 69 && fight->live.fault.line == 3);
    assert_string_equal(fight->live.fault.agent, "bot #1");
    fight_save(fight, "bot.lua", THINKER(""));
    assert_next_tick_prints(fight, "69\t31\n");
}

FIGHT_TEST(a_fault_in_the_script_or_its_handlers_restarts_on_the_next_save) {
    const char *const faulty[] = {
        SCENARIO("", "world:step(5) error 'no'", "1"),
        SCENARIO("", "world:on('death', function() error 'no' end) world:step(5) a:kill()", "1")};
    fight_write(fight, "bot.lua", BOT(""));
    fight_start(fight, "not Lua at all", 0);
    assert_null(fight->live.match);
    for (int i = 0; i < COUNT_OF(faulty); i++) {
        fight_save(fight, "main.lua", faulty[i]);
        fight_run(fight, 5);
        assert_false(live_step(&fight->live));
    }
    fight_save(fight, "main.lua", SCENARIO("", "", "world.tick"));
    assert_next_tick_prints(fight, "0\n");
}

FIGHT_TEST(params_follow_an_edit_and_the_notice_says_what_needs_a_replay) {
    fight_write(fight, "bot.lua", BOT(""));
#define ELITE "spar.robot { name = 'elite', base = bot }"
    fight_start(fight, SCENARIO("params = { n = 1 },", ELITE, "world.params.n"), 0);
    fight_run(fight, 1);
    fight_save(fight, "bot.lua", BOT("grid_weight = 2"));
    assert_contains(notice(fight), "elite: grid_weight 1 -> 2");
    assert_null(strstr(notice(fight), "not updated"));
    fight_save(fight, "main.lua", SCENARIO("params = { n = 2 },", ELITE, "'new', world.params.n"));
    assert_contains(notice(fight), "s: params.n 1 -> 2");
    assert_contains(notice(fight), "not updated: the script of s goes on with its old code");
    assert_next_tick_prints(fight, "2\n");
}

FIGHT_TEST(a_saved_map_moves_agents_out_of_new_walls) {
    fight_write(fight, "bot.lua", BOT(""));
    fight_write(fight, "field.txt", "....");
    fight_start(fight, SCENARIO("map = 'field',", "", "('%.3f'):format(a.x)"), 0);
    fight_run(fight, 1);
    fight_save(fight, "field.txt", "##?.");
    assert_contains(fight->live.fault.message, "column 3");
    assert_next_tick_prints(fight, "1.500\n");
    fight_save(fight, "field.txt", "##..");
    assert_next_tick_prints(fight, "2.400\n");
}

FIGHT_TEST(a_missing_empty_or_changing_file_is_still_being_saved) {
    fight_write(fight, "bot.lua", BOT("body = { radius = 1 }"));
    fight_start(fight, SCENARIO("", "", "a.radius"), 0);
    fight_save(fight, "bot.lua", "");
    fight_write(fight, "bot.lua", SPAR "return spar.robot { na");
    live_poll(&fight->live);
    assert_true(!fight->live.has_fault && fight->live.notices == 0);
    // These two share a size, and almost surely a second.
    fight_save(fight, "bot.lua", BOT("body = { radius = 2 }"));
    fight_save(fight, "bot.lua", BOT("body = { radius = 3 }"));
    assert_next_tick_prints(fight, "3\n");
}

FIGHT_TEST(playing_on_from_a_rewind_keeps_the_edits_made_since) {
    fight_write(fight, "bot.lua", BOT(""));
    fight_start(fight, SCENARIO("", "", "a.radius, world.input.x, world.input.pressed.go"), 0);
    fight_run(fight, 10);
    fight_save(fight, "bot.lua", BOT("body = { radius = 1 }"));
    match_seek(fight->live.match, 5);
    live_input(&fight->live, &(Input){.move = {-1, 0}, .pressed = "go "});
    assert_next_tick_prints(fight, "1\t-1\ttrue\n");
    assert_next_tick_prints(fight, "1\t-1\tnil\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(agents_keep_their_state_and_overrides_and_follow_the_new_definition),
        fight_test(a_notice_says_what_a_list_gains_and_loses),
        fight_test(a_running_action_ends_on_its_old_timing),
        fight_test(what_was_derived_is_kept_until_a_definition_changes),
        fight_test(a_module_that_returns_a_function_updates_all_who_required_it),
        fight_test(an_edit_over_two_files_applies_whole_or_not_at_all),
        fight_test(a_new_module_is_watched_even_while_it_is_missing_or_broken),
        fight_test(a_dropped_name_stays_valid_and_a_new_brain_needs_no_restart),
        fight_test(a_failed_tick_is_undone_and_the_next_save_retries_it),
        fight_test(a_fault_in_the_script_or_its_handlers_restarts_on_the_next_save),
        fight_test(params_follow_an_edit_and_the_notice_says_what_needs_a_replay),
        fight_test(playing_on_from_a_rewind_keeps_the_edits_made_since),
        fight_test(a_saved_map_moves_agents_out_of_new_walls),
        fight_test(a_missing_empty_or_changing_file_is_still_being_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
