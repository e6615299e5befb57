// A slider stays with its entry of a list, and is saved where its number is written.
#include "fight.h"

#include "workbench/console.h"

static const char MAIN[] = "local robot = require 'r'\n"
                           "return require('spar').scenario { name = 's', script = function(world)\n"
                           "  world:spawn(robot, {}) world:wait(1e6) end }";
static const char HEAD[] = "local spar, tree = require 'spar', require 'spar.tree'\n"
                           "local function near() return true end\n"
                           "local function far() return false end\n";

#define DATA(list) "return spar.robot { name = 'r', data = { list = { " list " } } }"
#define TREE(root) "return spar.robot { name = 'r', brain = tree.brain { name = 't', root = " root " } }"
#define STEPS(nodes) TREE("tree.sequence { " nodes " }")
#define BUTTONS(list)                                                                                        \
    "local a = spar.action { name = 'a' } return spar.robot { name = 'r', brain = require('spar.controls')"  \
    ".brain { name = 't', buttons = { " list " } } }"
#define CHARGED(name, seconds) "{ name = '" name "', charge = { seconds = " #seconds ", action = a } }, "
#define HEIR(list)                                                                                           \
    "return spar.robot { name = 'r', base = spar.robot { name = 'b', data = { list = { " list " } } } }"

static void write_robot(Fight *fight, const char *robot) {
    Text text = {0};
    text_format(&text, "%s%s", HEAD, robot);
    fight_write(fight, "r.lua", text.bytes);
    text_free(&text);
}

static void begin(Fight *fight, const char *robot) {
    if (fight->started) live_stop(&fight->live);
    write_robot(fight, robot);
    fight_start(fight, MAIN, 0);
    fight_run(fight, 5);
}

static void edit(Fight *fight, const char *robot) {
    write_robot(fight, robot);
    fight_notice_saves(fight);
    if (fight->live.has_fault) fail_msg("%s", fight->live.fault.message);
}

// By the key that the panel gets, which comes after that of any base.
static void move(Fight *fight, const char *path, double value) {
    Text json = {0}, sought = {0}, key = {0};
    fight_ask(fight, "numbers", 1, &json);
    text_format(&sought, "\\u0009%s\\u0009", path);
    assert_contains(json.bytes, sought.bytes);
    const char *at = strstr(json.bytes, sought.bytes);
    while (strstr(at + 1, sought.bytes))
        at = strstr(at + 1, sought.bytes);
    while (at[-1] != '"')
        at--;
    for (; *at != '"'; at += *at == '\\' ? strlen("\\u0009") : 1)
        text_add_bytes(&key, *at == '\\' ? "\t" : at, 1);
    live_tweak(&fight->live, key.bytes, &value);
    text_free(&json);
    text_free(&sought);
    text_free(&key);
}

// With NULL for `path`, there is no slider.
static void assert_slider_at(Fight *fight, const char *path) {
    Text listed = {0}, expected = {0};
    live_describe_tweaks(&fight->live, &listed);
    if (path)
        text_format(&expected, "not saved: %c.%s=7\n", string_starts_with(path, "data") ? 'r' : 't', path);
    assert_string_equal(text_string(&listed), text_string(&expected));
    text_free(&listed);
    text_free(&expected);
}

static const struct {
    const char *before, *path, *after, *moved;
} EDITS[] = {
    {DATA("{ input = 'a', n = 0 }"), "data.list.1.n", DATA("{ input = 'b', n = 0 }, { input = 'a', n = 0 }"),
     "data.list.2.n"},
    {DATA("{ input = 'a', n = 0 }"), "data.list.1.n", DATA("{ input = 'b', n = 0 }"), NULL},
    {DATA("{ say = 'a', n = 0 }, { n = 0 }"), "data.list.1.n", DATA("{ say = 'b', n = 0 }, { n = 0 }"),
     "data.list.1.n"},
    {DATA("{ say = 'a', n = 0 }, { n = 0 }"), "data.list.1.n", DATA("{ n = 0 }"), NULL},
    {DATA("{ say = 'a', n = 0, m = 1 }, {}"), "data.list.1.n", DATA("{}, { say = 'a', n = 0, m = 2 }"),
     "data.list.2.n"},
    {DATA("{ name = 'a', n = 0 }"), "data.list.1.n", DATA("{ n = 0 }, { name = 'a', n = 0, m = 1 }"),
     "data.list.2.n"},
    {DATA("{ n = 0 }"), "data.list.1.n", DATA("{ n = 0 }, { n = 0 }"), NULL},
    {DATA("{ n = 0 }, { n = 0 }"), "data.list.1.n", DATA("{ n = 0 }"), NULL},
    {DATA("{ n = 0 }, { n = 0 }"), "data.list.2.n", DATA("{ n = 0 }, { n = 0 }") " -- saved",
     "data.list.2.n"},
    {DATA("{ 0, 1 }, { 1, 1 }"), "data.list.2.2", DATA("{ 0, 1 }, { 0.5, 1 }, { 1, 1 }"), "data.list.3.2"},
    {DATA("{ 0, 1 }, { 1, 1 }"), "data.list.2.2", DATA("{ 0, 1 }, { 2, 1 }"), "data.list.2.2"},
    {DATA("1, 2, 3"), "data.list.2", DATA("3, 0, 1, 2"), "data.list.4"},
    {DATA("1, 2, 3"), "data.list.2", "return spar.robot { name = 'r' }", NULL},
    {HEIR("{ id = 'a', n = 0 }"), "data.list.1.n", HEIR("{ id = 'b', n = 0 }, { id = 'a', n = 0 }"),
     "data.list.2.n"},
    {STEPS("tree.guard(near, tree.wait(1)), tree.guard(far, tree.wait(1))"),
     "root.children.1.children.1.seconds",
     STEPS("tree.guard(far, tree.wait(1)), tree.guard(near, tree.wait(1))"),
     "root.children.2.children.1.seconds"},
    {STEPS("tree.loop(tree.sequence { tree.wait(1) })"), "root.children.1.children.1.children.1.seconds",
     STEPS("tree.wait(1), tree.loop(tree.sequence { tree.face(1), tree.wait(1) })"),
     "root.children.2.children.1.children.2.seconds"},
    {STEPS("tree.wait(1), tree.face(0), tree.wait(1)"), "root.children.3.seconds",
     STEPS("tree.wait(2), tree.wait(1), tree.face(0), tree.wait(1)"), "root.children.4.seconds"},
    {TREE("tree.random { tree.wait(1), tree.face(0), weights = { 1, 1 } }"), "root.weights.1",
     TREE("tree.random { tree.face(0), tree.wait(1), weights = { 1, 1 } }"), "root.weights.2"},
    {BUTTONS(CHARGED("x", 1) CHARGED("y", 1)), "buttons.1.charge.seconds",
     BUTTONS("{ name = 'z' }, " CHARGED("y", 1) CHARGED("x", 1)), "buttons.3.charge.seconds"},
};

FIGHT_TEST(a_slider_follows_its_entry_through_a_reload_a_rewind_and_a_restart_or_is_dropped_aloud) {
    for (int i = 0; i < 2 * COUNT_OF(EDITS); i++) {
        const char *moved = EDITS[i / 2].moved;
        begin(fight, EDITS[i / 2].before);
        move(fight, EDITS[i / 2].path, 7);
        fight_run(fight, 5);
        if (i % 2 == 0) {
            edit(fight, EDITS[i / 2].after);
        } else {
            write_robot(fight, EDITS[i / 2].after);
            live_restart(&fight->live, 1);
        }
        assert_slider_at(fight, moved);
        assert_int_equal(strstr(fight->live.notice.bytes, "is dropped") == NULL, moved != NULL);
        fight_run(fight, 10);
        live_seek(&fight->live, 7);
        live_resume(&fight->live);
        assert_slider_at(fight, moved);
    }
}

static void assert_saved_as(Fight *fight, const char *robot) {
    Text path = {0}, bytes = {0};
    live_save(&fight->live);
    text_format(&path, "%s/r.lua", fight->folder);
    assert_int_equal(file_read(path.bytes, &bytes), 0);
    assert_string_equal(bytes.bytes + strlen(HEAD), robot);
    assert_true(string_starts_with(fight->live.notice.bytes, "saved\n"));
    assert_null(strstr(fight->live.notice.bytes, "dropped"));
    assert_slider_at(fight, NULL);
    text_free(&path);
    text_free(&bytes);
}

FIGHT_TEST(a_slider_is_saved_in_the_entry_that_it_has_followed) {
    begin(fight, DATA("{ id = 'a', n = 0 }"));
    move(fight, "data.list.1.n", 7);
    edit(fight, DATA("{ id = 'b', n = 0 }, { id = 'a', n = 0 }"));
    assert_saved_as(fight, DATA("{ id = 'b', n = 0 }, { id = 'a', n = 7 }"));
}

#define PATROL(a, b, c, d, e)                                                                                \
    "local rest = tree.wait(" #a ")\n" STEPS("tree.wait(2), tree.wait(" #b "), rest, tree.cooldown(" #c      \
                                             ", tree.walk_to({ x = " #d ", y = 2 }, " #e "))")

FIGHT_TEST(the_numbers_of_a_tree_are_saved_in_place) {
    begin(fight, PATROL(2, 2, 2, -2, 2));
    move(fight, "root.children.3.seconds", 3);
    move(fight, "root.children.2.seconds", 4);
    move(fight, "root.children.4.seconds", 5);
    move(fight, "root.children.4.children.1.goal.x", -6.5);
    move(fight, "root.children.4.children.1.speed", 1);
    assert_saved_as(fight, PATROL(3, 4, 5, -6.5, 1));
}

#define TEN(nodes) nodes nodes nodes nodes nodes nodes nodes nodes nodes nodes
#define LONG_TREE(last) STEPS(TEN(TEN("tree.loop(1, tree.wait(1)), ")) "tree.wait(" #last ")")

FIGHT_TEST(a_number_is_found_among_hundreds_like_it_of_which_some_must_be_whole) {
    begin(fight, LONG_TREE(1));
    move(fight, "root.children.101.seconds", 0.5);
    assert_saved_as(fight, LONG_TREE(0.5));
}

FIGHT_TEST(a_node_that_stands_in_two_places_is_changed_in_only_one) {
    begin(fight, "local rest = tree.wait(2)\n" STEPS("rest, tree.face(0), rest"));
    move(fight, "root.children.3.seconds", 7);
    assert_saved_as(fight, "local rest = tree.wait(2)\n" STEPS("rest, tree.face(0), rest"));
    console_run(&fight->live,
                "it.robot.brain.root.children[1].seconds, it.robot.brain.root.children[3].seconds", 1);
    assert_contains(fight->live.transcript.bytes, "= 2, 7\n");
}

FIGHT_TEST(the_number_of_a_button_is_saved_in_place) {
    begin(fight, BUTTONS(CHARGED("x", 1) CHARGED("y", 1)));
    move(fight, "buttons.2.charge.seconds", 7);
    assert_saved_as(fight, BUTTONS(CHARGED("x", 1) CHARGED("y", 7)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(a_slider_follows_its_entry_through_a_reload_a_rewind_and_a_restart_or_is_dropped_aloud),
        fight_test(a_slider_is_saved_in_the_entry_that_it_has_followed),
        fight_test(the_numbers_of_a_tree_are_saved_in_place),
        fight_test(the_number_of_a_button_is_saved_in_place),
        fight_test(a_number_is_found_among_hundreds_like_it_of_which_some_must_be_whole),
        fight_test(a_node_that_stands_in_two_places_is_changed_in_only_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
