#include "fight.h"

#include "match/recording/verify.h"

#define SPAR "local spar = require 'spar'\n"
#define BRUTE(radius) SPAR "return spar.robot { name = 'brute', body = { radius = " radius " } }"
#define OVERRIDE "lua/robots/brute.lua"

// Prints the radius of a brute, and a number from the module `size`.
static void start(Fight *fight) {
    fight_write(fight, OVERRIDE, BRUTE("2"));
    fight_write(fight, "size.lua", "return 1");
    fight_start(
        fight,
        SPAR
        "require 'robots.brute' require 'size'\n"
        "return spar.scenario { name = 's', script = function(world)\n"
        "  while true do print(require('robots.brute').body.radius == 2, (require 'size')) world:step() end\n"
        "end }\n",
        0);
    fight_run(fight, 5);
}

static const char *next_line(Fight *fight) {
    text_clear(&fight->printed);
    fight_run(fight, 1);
    return text_string(&fight->printed);
}

FIGHT_TEST(an_override_that_stays_missing_is_gone_until_it_comes_back) {
    start(fight);
    fight_delete(fight, OVERRIDE);
    assert_contains(text_string(&fight->live.notice), "brute.lua (gone)");
    assert_string_equal(next_line(fight), "false\t1\n");
    fight_save(fight, OVERRIDE, BRUTE("2"));
    assert_string_equal(next_line(fight), "true\t1\n");
}

FIGHT_TEST(a_file_that_stays_empty_is_empty_and_one_that_is_needed_is_missed) {
    start(fight);
    fight_write(fight, "size.lua", "");
    fight_outwait_grace(fight);
    assert_string_equal(next_line(fight), "true\ttrue\n");
    fight_delete(fight, "size.lua");
    assert_true(fight->live.has_fault);
    assert_contains(fight->live.fault.message, "module 'size' not found");
    fight_save(fight, "size.lua", "");
    fight_outwait_grace(fight);
    assert_false(fight->live.has_fault);
}

FIGHT_TEST(an_edit_waits_for_a_file_that_is_away_and_both_come_as_one) {
    start(fight);
    fight_remove(fight, OVERRIDE);
    fight_save(fight, "size.lua", "return 2");
    assert_string_equal(next_line(fight), "true\t1\n");
    fight_save(fight, OVERRIDE, BRUTE("3"));
    assert_string_equal(next_line(fight), "false\t2\n");
    assert_true(fight->live.notices == 1 && !fight->live.has_fault);
}

FIGHT_TEST(a_save_by_renaming_that_changes_nothing_is_no_edit) {
    start(fight);
    fight_remove(fight, OVERRIDE);
    fight_notice_saves(fight);
    fight_save(fight, OVERRIDE, BRUTE("2"));
    fight_outwait_grace(fight);
    assert_int_equal(fight->live.notices, 0);
}

FIGHT_TEST(a_rewind_has_the_file_again_and_a_branch_is_without_it) {
    start(fight);
    fight_delete(fight, OVERRIDE);
    fight_run(fight, 5);
    Text path = {0};
    text_format(&path, "%s/" OVERRIDE, fight->folder);
    live_seek(&fight->live, 2);
    assert_true(sources_has(fight->live.sources, path.bytes));
    live_resume(&fight->live);
    assert_string_equal(next_line(fight), "false\t1\n");
    text_free(&path);
}

FIGHT_TEST(a_deleted_map_gives_way_to_the_next_and_the_recording_verifies) {
    char path[PATH_SIZE + 16];
    snprintf(path, sizeof path, "%s/fight.spar", fight->folder);
    fight->record_path = path;
    fight_write(fight, "lua/nothing.lua", "");
    fight_write(fight, "field.txt", "....\n");
    fight_write(fight, "maps/field.txt", "##..\n");
    fight_start(fight,
                SPAR "local post = spar.robot { name = 'post' }\n"
                     "return spar.scenario { name = 's', map = 'field', script = function(world)\n"
                     "  local a = world:spawn(post, { x = 1.5, y = 0.5 })\n"
                     "  while true do print(a.x > 2) world:step() end\n"
                     "end }\n",
                0);
    assert_string_equal(next_line(fight), "false\n");
    fight_delete(fight, "field.txt");
    fight_run(fight, 2);
    assert_string_equal(next_line(fight), "true\n");
    recorder_flush(fight->live.recorder);
    Fault fault;
    Recording *recording = recording_open(path, &fault);
    if (!verify_recording(recording, SPAR_SHIPPED, NULL, &fault)) fail_msg("%s", fault.message);
    assert_int_equal(recording->hash, match_hash(fight->live.match));
    recording_close(recording);
}

FIGHT_TEST(in_a_large_project_every_file_gets_its_turn_and_edits_still_come_as_one) {
    enum { MODULES = 500 };
    enum { POLLS_MOST = 12 }; // a fifth of a second, in the window
    for (int i = 1; i <= MODULES; i++) {
        char name[32];
        snprintf(name, sizeof name, "lua/parts/p%d.lua", i);
        fight_write(fight, name, "return 1");
    }
    fight_start(fight,
                SPAR "for i = 1, 500 do require('parts.p' .. i) end\n"
                     "return spar.scenario { name = 's', script = function(world)\n"
                     "  while true do print(require 'parts.p1' + require 'parts.p500') world:step() end\n"
                     "end }\n",
                0);
    fight_run(fight, 1);
    fight_write(fight, "lua/parts/p1.lua", "return 10");
    fight_write(fight, "lua/parts/p500.lua", "return 20");
    for (int poll = 0; poll < POLLS_MOST; poll++)
        live_poll(&fight->live);
    assert_int_equal(fight->live.notices, 1);
    assert_string_equal(next_line(fight), "30\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(an_override_that_stays_missing_is_gone_until_it_comes_back),
        fight_test(a_file_that_stays_empty_is_empty_and_one_that_is_needed_is_missed),
        fight_test(an_edit_waits_for_a_file_that_is_away_and_both_come_as_one),
        fight_test(a_save_by_renaming_that_changes_nothing_is_no_edit),
        fight_test(a_rewind_has_the_file_again_and_a_branch_is_without_it),
        fight_test(a_deleted_map_gives_way_to_the_next_and_the_recording_verifies),
        fight_test(in_a_large_project_every_file_gets_its_turn_and_edits_still_come_as_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
