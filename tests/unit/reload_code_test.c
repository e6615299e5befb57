// What a reload does with the code and the state that a running fight holds, and what its notice says of the
// rest.
#include "fight.h"

#define SPAR "local spar, tree = require 'spar', require 'spar.tree'\n"
#define SCRIPT(top, setup, report)                                                                           \
    SPAR top "\nreturn spar.scenario { name = 's', script = function(world)\n" setup "\n"                    \
             "  while true do print(" report ") world:step() end\nend }\n"
#define WITH_BOT(setup, report) SCRIPT("", "local a = world:spawn(require 'bot') " setup, report)
#define BOT(fields) SPAR "return spar.robot { name = 'bot', " fields " }"

static void assert_prints(Fight *fight, int ticks_on, const char *expected) {
    fight_run(fight, ticks_on - 1);
    text_clear(&fight->printed);
    fight_run(fight, 1);
    assert_string_equal(text_string(&fight->printed), expected);
}

static const char *save(Fight *fight, const char *name, const char *content) {
    fight_save(fight, name, content);
    if (fight->live.has_fault) fail_msg("%s", fight->live.fault.message);
    return text_string(&fight->live.notice);
}

static void assert_is_up_to_date(const char *notice) {
    if (strstr(notice, "not updated")) fail_msg("%s", notice);
}

static void begin(Fight *fight, const char *name, const char *content, const char *main_file, int ticks) {
    fight_write(fight, name, content);
    fight_start(fight, main_file, 0);
    fight_run(fight, ticks);
}

#define DIRECTOR(pace)                                                                                       \
    "local M, PACE = {}, " pace " function M.on_cue(e) e.to.heard = PACE end\n"                              \
    "function M.attach(world) world:on('cue', function(e) e.to.also = PACE end) end\n"                       \
    "function M.run() while true do coroutine.yield(PACE) end end return M"

FIGHT_TEST(handlers_closures_and_coroutines_see_an_edited_constant) {
    begin(
        fight, "director.lua", DIRECTOR("1"),
        SCRIPT(
            "local director = require 'director'",
            "local to, next_pace = {}, coroutine.wrap(director.run) world:on('cue', director.on_cue) "
            "director.attach(world) local function cue() world:emit('cue', { to = to }) return to.heard end",
            "cue(), to.also, next_pace()"),
        3);
    assert_is_up_to_date(save(fight, "director.lua", DIRECTOR("2")));
    assert_prints(fight, 2, "2\t2\t2\n");
}

#define HANDLER(comment, amount)                                                                             \
    comment "\nreturn function(world, box)\n world:on('cue', function() box.n = " amount " end) end"

FIGHT_TEST(a_nameless_closure_is_named_for_as_long_as_its_code_differs) {
    begin(fight, "rule.lua", HANDLER("", "1"), SCRIPT("", "require('rule')(world, {})", "1"), 2);
    assert_is_up_to_date(save(fight, "rule.lua", HANDLER("-- lines\n-- move", "1 --[[ same ]]")));
    const char *named = "not updated: a handler of 'cue' still has the function that was at rule.lua:3\n";
    assert_contains(save(fight, "rule.lua", HANDLER("", "2")), named);
    assert_contains(save(fight, "rule.lua", HANDLER("-- again", "2")), named);
    assert_is_up_to_date(save(fight, "rule.lua", HANDLER("", "1")));
}

FIGHT_TEST(a_constant_that_is_compiled_into_the_script_is_old_code) {
    fight_start(fight, SCRIPT("local N <const> = 1", "", "N"), 0);
    fight_run(fight, 1);
    assert_contains(save(fight, "main.lua", SCRIPT("local N <const> = 2", "", "N")),
                    "goes on with its old code");
}

#define COUNTING(step, limit)                                                                                \
    SCRIPT("local count, seen, LIMIT = 0, {}, " limit " SCORE = 0\n"                                         \
           "local function bump() count, SCORE = count + " step ", SCORE + 1 seen[#seen + 1] = 1 end",       \
           "", "bump(), count, #seen, SCORE, LIMIT")

FIGHT_TEST(the_scripts_own_variables_and_globals_go_on_under_a_new_helper) {
    fight_start(fight, COUNTING("1", "5"), 0);
    fight_run(fight, 3);
    assert_is_up_to_date(save(fight, "main.lua", COUNTING("10", "5")));
    assert_prints(fight, 1, "nil\t13\t4\t4\t5\n");
    assert_contains(save(fight, "main.lua", COUNTING("10", "6")), "has already done with the old LIMIT\n");
    assert_prints(fight, 1, "nil\t23\t5\t5\t6\n");
}

#define BUS(comment)                                                                                         \
    "local M, listeners, calls, hero = {}, {}, 0\n"                                                          \
    "function M.on(fn, agent) listeners[#listeners + 1], hero = fn, agent end\n"                             \
    "function M.fire() calls = calls + 1 return #listeners, listeners[1](), hero.id, calls end return "      \
    "M" comment

FIGHT_TEST(a_module_keeps_its_listeners_and_agents_and_says_what_starts_afresh) {
    begin(fight, "bus.lua", BUS(""),
          SCRIPT("local bus = require 'bus'",
                 "bus.on(function() return 'heard' end, world:spawn(spar.robot { name = 'r' }))",
                 "bus.fire()"),
          5);
    for (int round = 0; round < 2; round++) {
        const char *notice = save(fight, "bus.lua", round ? BUS("") : BUS(" -- edited"));
        assert_contains(notice, "bus.lua starts afresh, without what the fight had put in calls\n");
        assert_prints(fight, 1, "1\theard\t1\t1\n");
    }
}

#define EVENTS(list)                                                                                         \
    "local M, " list " = {}, {} function M.on(fn) table.insert(" list ", fn) end\n"                          \
    "function M.fire() local all = '' for _, fn in ipairs(" list                                             \
    ") do all = all .. fn() end return all end return M"
#define HEARS(word) "require('events').on(function() return '" word "' end) "

FIGHT_TEST(the_listeners_of_files_and_of_the_fight_each_stay_once) {
    fight_write(fight, "events.lua", EVENTS("listeners"));
    fight_write(fight, "early.lua", HEARS("a"));
    begin(fight, "late.lua", HEARS("x"),
          SCRIPT("local events = require 'events' require 'early'", HEARS("S") "require 'late'",
                 "events.fire()"),
          2);
    assert_is_up_to_date(save(fight, "late.lua", HEARS("y")));
    assert_prints(fight, 1, "aSy\n");
    assert_is_up_to_date(save(fight, "early.lua", HEARS("a") HEARS("b")));
    assert_prints(fight, 1, "abyS\n");
    assert_is_up_to_date(save(fight, "early.lua", "return"));
    assert_prints(fight, 1, "yS\n");
    assert_contains(save(fight, "events.lua", EVENTS("renamed")),
                    "without what the fight had put in listeners\n");
}

FIGHT_TEST(a_starting_value_that_the_fight_has_replaced_and_a_copied_constant_are_named) {
    begin(fight, "config.lua", "GRAVITY = 10 return { hp = 1 }",
          SCRIPT("local config = require 'config'", "local hp = config.hp GRAVITY = 3", "hp, GRAVITY"), 2);
    const char *notice = save(fight, "config.lua", "GRAVITY = 20 return { hp = 2 }");
    assert_contains(notice,
                    "not updated: the fight has changed GRAVITY, so the new starting value is not used\n");
    assert_contains(notice, "\nconfig, GRAVITY: changed from now on;");
    assert_prints(fight, 1, "1\t3\n");
}

#define MODES(mode)                                                                                          \
    "local M = { y = function() return 1 end, z = function() return 2 end } M.mode = M." mode " return M"

FIGHT_TEST(a_function_whose_two_names_part_is_not_guessed_at) {
    begin(fight, "modes.lua", MODES("y"), SCRIPT("", "local held = require('modes').y", "held()"), 2);
    assert_contains(save(fight, "modes.lua", MODES("z")),
                    "the script still has the function that was at modes.lua:1");
    assert_prints(fight, 1, "1\n");
}

FIGHT_TEST(a_stand_in_that_is_held_as_a_function_plays_by_its_new_code) {
    begin(fight, "walker.lua", "return function() return { x = 1 } end",
          SCRIPT("", "local a = world:spawn(require 'robots.hero') a.memory.player = require 'walker'",
                 "a.vx < 0"),
          5);
    assert_is_up_to_date(save(fight, "walker.lua", "return function() return { x = -1 } end"));
    assert_prints(fight, 2, "true\n");
}

#define TRICK(word)                                                                                          \
    SPAR "local M = { idea = spar.pathogen { name = 'idea', memory = 1000 } }\n"                             \
         "M.branch = tree.task { think = function(a) a.memory.word = '" word "' end }\n"                     \
         "M.robot = spar.robot { name = 'r', brain = tree.brain { name = 't', root = tree.graft(M.idea) } "  \
         "} return M"

FIGHT_TEST(a_grafted_branch_runs_its_new_code) {
    begin(fight, "trick.lua", TRICK("old"),
          SCRIPT("local t = require 'trick'",
                 "local a = world:spawn(t.robot) a:expose(t.idea, 1) a:set_payload(t.idea, t.branch)",
                 "a.memory.word"),
          20);
    assert_prints(fight, 1, "old\n");
    assert_is_up_to_date(save(fight, "trick.lua", TRICK("new")));
    assert_prints(fight, 2, "new\n");
}

FIGHT_TEST(a_robot_that_is_cut_and_pasted_into_another_file_keeps_its_agents) {
    begin(fight, "bot.lua", BOT(""), WITH_BOT("", "a.radius"), 1);
    fight_write(fight, "cast.lua", BOT("body = { radius = 1 }"));
    assert_is_up_to_date(save(fight, "bot.lua", "return require 'cast'"));
    assert_prints(fight, 1, "1\n");
}

#define PARTS(n) BOT("body = { mass = " n " }, data = { list = { " n " } }")

FIGHT_TEST(the_parts_of_a_definition_that_the_script_holds_follow_every_edit) {
    begin(fight, "bot.lua", PARTS("1"),
          WITH_BOT("local body, list = a.robot.body, a.robot.data.list", "body.mass, list[1]"), 1);
    save(fight, "bot.lua", PARTS("1") " -- nothing");
    save(fight, "bot.lua", PARTS("2"));
    assert_prints(fight, 1, "2\t2\n");
}

FIGHT_TEST(a_robot_whose_own_table_is_unchanged_is_checked_against_its_edited_action) {
    fight_write(fight, "blow.lua", SPAR "return spar.action { name = 'blow' }");
    begin(fight, "bot.lua", BOT("actions = { combat = { require 'blow' } }"), WITH_BOT("", "1"), 1);
    fight_save(fight, "blow.lua", SPAR "return spar.action { name = 'blow', cost = { mana = 1 } }");
    assert_true(fight->live.has_fault);
    assert_contains(fight->live.fault.message, "has no such meter");
}

FIGHT_TEST(an_agent_keeps_its_share_of_health) {
    begin(fight, "bot.lua", BOT(""), WITH_BOT("a:damage(25)", "a.health"), 1);
    save(fight, "bot.lua", BOT("body = { health = 40 }"));
    assert_prints(fight, 1, "30\n");
    save(fight, "bot.lua", BOT("overlays = { require('overlays').giant }"));
    assert_prints(fight, 1, "150\n");
}

FIGHT_TEST(the_notice_says_when_a_change_reaches_nobody) {
    begin(fight, "bot.lua", BOT(""), WITH_BOT("a.personality.cunning = 1 world:step(5) a:remove()", "1"), 1);
    const char *notice = save(fight, "bot.lua", BOT("personality = { cunning = 0, lucidity = 0 }"));
    assert_contains(notice, "\nbot: cunning 0.5 -> 0, but every living agent overrides it\n");
    assert_contains(notice, "\nbot: lucidity 0.5 -> 0\n");
    fight_run(fight, 9);
    assert_contains(save(fight, "bot.lua", BOT("")), "\nbot: none is in the fight now\n");
}

#define HANDS(buttons)                                                                                       \
    BOT("brain = require('spar.controls').brain { name = 'hands', buttons = { " buttons " } }")
#define HOP(speed) "{ name = 'hop', keys = { 'J' }, jumps = { " speed " } },"
#define LEAP "{ name = 'leap', keys = { 'K' }, jumps = { 9 } },"

FIGHT_TEST(the_notice_calls_a_button_by_its_name) {
    begin(fight, "bot.lua", HANDS(HOP("4")), WITH_BOT("", "1"), 1);
    assert_contains(save(fight, "bot.lua", HANDS(HOP("5"))), "\nhands: buttons.hop.jumps { 4 } -> { 5 }\n");
    const char *notice = save(fight, "bot.lua", HANDS(LEAP HOP("5")));
    assert_contains(notice, "\nhands: buttons gains leap\n");
    assert_null(strstr(notice, "hop"));
    assert_contains(save(fight, "bot.lua", HANDS(HOP("5") LEAP)), "buttons { leap, hop } -> { hop, leap }\n");
}

#define PATIENT(seconds)                                                                                     \
    BOT("data = { blow = spar.action { name = 'blow', cooldown = " seconds " } }, brain = spar.brain { "     \
        "name = 'b', interval = " seconds ", think = function(a) a.memory.at = a.world.tick end }")

FIGHT_TEST(no_cooldown_or_interval_outlasts_its_new_length) {
    begin(fight, "bot.lua", PATIENT("1000"),
          WITH_BOT("a:act(a.robot.data.blow)", "a:cooldown(a.robot.data.blow), a.memory.at"), 31);
    save(fight, "bot.lua", PATIENT("1"));
    assert_prints(fight, 1, "0.5\t1\n");
    assert_prints(fight, 61, "0\t91\n");
}

// Each `say` adds its word to the log.
#define TREE(root)                                                                                           \
    SPAR "local function say(word) return tree.task { think = function(a)\n"                                 \
         "  a.memory.log = (a.memory.log or '') .. word return 'success' end } end\n"                        \
         "local function step(word, seconds) return tree.sequence { tree.wait(seconds or 1), say(word) } "   \
         "end\n"                                                                                             \
         "return spar.robot { name = 'bot', brain = tree.brain { name = 't', interval = 100, root = " root   \
         " } }"
#define STEPS(steps) TREE("tree.sequence { " steps ", tree.task {} }")

FIGHT_TEST(a_running_step_is_found_again_by_what_it_is) {
    // Each is saved when `b` has run for half of its second, and looked at after 2.6 s more.
    static const char *const EDITS[][2] = {
        {STEPS("step 'n', step 'a', step 'b', step 'c'"), "abc\n"},
        {STEPS("step 'a', step 'n', step 'b', step 'c'"), "abc\n"},
        {STEPS("step 'a', step 'b', step 'n', step 'c'"), "abnc\n"},
        {STEPS("step 'b', step 'c'"), "abc\n"},
        {STEPS("step 'a', step 'c'"), "ac\n"},
        {STEPS("step 'b', step 'a', step 'c'"), "abac\n"},
        {STEPS("step 'n', step 'a', step('b', 3), step 'c'"), "ab\n"},
        {STEPS("step 'a', step('b', 0.1), step('c', 2.5)"), "abc\n"},
    };
    for (int i = 0; i < COUNT_OF(EDITS); i++) {
        if (fight->started) live_stop(&fight->live);
        begin(fight, "bot.lua", STEPS("step 'a', step 'b', step 'c'"), WITH_BOT("", "a.memory.log"), 90);
        save(fight, "bot.lua", EDITS[i][0]);
        assert_prints(fight, 156, EDITS[i][1]);
    }
}

FIGHT_TEST(a_running_leaf_takes_its_new_speed_goal_and_time) {
#define WALK(goal, speed) STEPS("tree.walk_to(function() return { x = " goal ", y = 0 } end, " speed ")")
    begin(fight, "bot.lua", WALK("100", "1"), WITH_BOT("", "('%.1f'):format(a.vx)"), 30);
    save(fight, "bot.lua", WALK("100", "2"));
    assert_prints(fight, 2, "2.0\n");
    save(fight, "bot.lua", WALK("-100", "2"));
    assert_prints(fight, 2, "-2.0\n");
    live_stop(&fight->live);
#define RESTS(seconds) TREE("tree.selector { tree.cooldown(" seconds ", say 'x'), tree.task {} }")
    begin(fight, "bot.lua", RESTS("function() return 1000 end"), WITH_BOT("", "a.memory.log"), 30);
    save(fight, "bot.lua", RESTS("function() return 1 end"));
    assert_prints(fight, 30, "x\n");
    assert_prints(fight, 2, "xx\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(handlers_closures_and_coroutines_see_an_edited_constant),
        fight_test(a_nameless_closure_is_named_for_as_long_as_its_code_differs),
        fight_test(a_constant_that_is_compiled_into_the_script_is_old_code),
        fight_test(the_scripts_own_variables_and_globals_go_on_under_a_new_helper),
        fight_test(a_module_keeps_its_listeners_and_agents_and_says_what_starts_afresh),
        fight_test(the_listeners_of_files_and_of_the_fight_each_stay_once),
        fight_test(a_starting_value_that_the_fight_has_replaced_and_a_copied_constant_are_named),
        fight_test(a_function_whose_two_names_part_is_not_guessed_at),
        fight_test(a_stand_in_that_is_held_as_a_function_plays_by_its_new_code),
        fight_test(a_grafted_branch_runs_its_new_code),
        fight_test(a_robot_that_is_cut_and_pasted_into_another_file_keeps_its_agents),
        fight_test(the_parts_of_a_definition_that_the_script_holds_follow_every_edit),
        fight_test(a_robot_whose_own_table_is_unchanged_is_checked_against_its_edited_action),
        fight_test(an_agent_keeps_its_share_of_health),
        fight_test(the_notice_says_when_a_change_reaches_nobody),
        fight_test(the_notice_calls_a_button_by_its_name),
        fight_test(no_cooldown_or_interval_outlasts_its_new_length),
        fight_test(a_running_step_is_found_again_by_what_it_is),
        fight_test(a_running_leaf_takes_its_new_speed_goal_and_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
