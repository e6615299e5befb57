// Writing a number back changes that number and nothing else.
#include "fight.h"

#include <sys/stat.h>

#include "script/sources/fields.h"
#include "workbench/writeback.h"

// NULL for `expected` if the field is computed. The definition is named "b".
static void check(const char *before, int line, const char *path, const char *expected) {
    Text source = {0}, out = {0};
    text_add(&source, before);
    assert_int_equal(field_rewrite(&source, (FieldAddress){line, "b", path, 0}, 0.25, &out),
                     expected != NULL);
    assert_string_equal(text_string(&out), expected ? expected : "");
    text_free(&source);
    text_free(&out);
}

TEST(a_written_number_is_replaced_in_place) {
    check("r { name = 'b', x = 1 }", 1, "x", "r { name = 'b', x = 0.25 }");
    check("r{name=\"b\";x=- 1e-3;y=2}", 1, "x", "r{name=\"b\";x=0.25;y=2}");
    check("\xef\xbb\xbf#!lua\r\nr({\r\n  x = 0x1p-2, -- x = 3\r\n  name = 'b' })\r\n", 2, "x",
          "\xef\xbb\xbf#!lua\r\nr({\r\n  x = 0.25, -- x = 3\r\n  name = 'b' })\r\n");
    check("r { name = 'b', y = { x = 1 }, x = .5, z = { x = 3 } }", 1, "x",
          "r { name = 'b', y = { x = 1 }, x = 0.25, z = { x = 3 } }");
    check("r { name = 'b', a = { ['g'] = { 1, 2, 3 } } }", 1, "a.g.2",
          "r { name = 'b', a = { ['g'] = { 1, 0.25, 3 } } }");
    check("r { name = 'b', x = 1, x = 2 }", 1, "x", "r { name = 'b', x = 1, x = 0.25 }");
    check("r { name = 'a', x = 1, y = r { name = 'b', x = 2 } }", 1, "x",
          "r { name = 'a', x = 1, y = r { name = 'b', x = 0.25 } }");
}

TEST(strings_comments_and_functions_are_not_mistaken_for_fields) {
#define DECOYS                                                                                               \
    "--[==[ r { name = 'b', x = 1 }\n]] ]==] r { name = 'b', s = 'it\\'s, x = 2 }', t = [[\n, x = 3]],\n"    \
    "f = function() local a, x = 4, 5 if a == x then repeat a, x = 6, 7 until a end end, "
    check(DECOYS "x = 8 }", 2, "x", DECOYS "x = 0.25 }");
}

TEST(an_error_follows_a_local_to_its_table) {
    Text source = {0};
    text_add(&source, "local a = { x = 1 }\nlocal a = {\nx = 2 }\nlocal b = { x = 1 } local b = f()\n"
                      "r {\na = a,\nb = b,\nc = a.x }");
    assert_int_equal(field_line(&source, 5, "a.x"), 3);
    assert_int_equal(field_line(&source, 5, "a"), 6);
    assert_int_equal(field_line(&source, 5, "a.y"), 6);
    assert_int_equal(field_line(&source, 5, "b.x"), 7);
    assert_int_equal(field_line(&source, 5, "c.x"), 8);
    text_free(&source);
}

TEST(an_error_points_at_its_field_or_else_the_table_round_it) {
    static const struct {
        const char *path;
        int line;
    } CASES[] = {{"name", 3},   {"body", 4},      {"body.mass", 5}, {"body,1", 6},  {"body.speed", 4},
                 {"keys.1", 7}, {"keys.2.at", 9}, {"name.x", 3},    {"missing", 2}, {"", 2}};
    Text source = {0};
    text_add(&source,
             "local x = { mass = 1 }\r\nr { -- body = {\r\nname = '}',\r\nbody = heavy(2, {\r\nmass = 0\r\n"
             ",5 }),\r\nkeys = { {},\r\n{ f = function() at = 1 end,\r\n['at'] = 2 } } }");
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_int_equal(field_line(&source, 2, CASES[i].path), CASES[i].line);
    assert_int_equal(field_line(&source, 3, "mass"), 3);
    assert_int_equal(deepest_line(&source), 8);
    text_free(&source);
}

TEST(a_computed_value_is_left_alone_and_its_line_is_told) {
    check("r { name = 'b', x = 2 * 3 }", 1, "x", NULL);
    check("r { name = 'b', x = SPEED }", 1, "x", NULL);
    check("r { name = 'b', hit = shared }", 1, "hit.reach", NULL);
    check("r { name = 'b', hit = { reach = 1 } or other }", 1, "hit.reach", NULL);
    check("r { name = name, x = 1 }", 1, "x", NULL);
    check("r { name = 'b' .. suffix, x = 1 }", 1, "x", NULL);
    check("r { name = 'b' }", 1, "anchors.gaps.1", NULL);
    Text source = {0};
    int line = 0;
    text_add(&source, "\nr {\r  name = 'b',\n\r  x = y }");
    assert_int_equal(field_find(&source, (FieldAddress){2, "b", "x", 0}, &line), FIELD_COMPUTED);
    assert_int_equal(line, 4);
    text_free(&source);
}

TEST(a_missing_field_is_added_in_the_style_of_its_table) {
    check("r { name = 'b' }", 1, "body.speed", "r { name = 'b', body = { speed = 0.25 } }");
    check("r { name = 'b', }", 1, "x", "r { name = 'b', x = 0.25, }");
    check("r { name = 'b', body = {} }", 1, "body.x", "r { name = 'b', body = { x = 0.25 } }");
    check("r {\r\n\tname = 'b' -- it\r\n}\r\n", 1, "x", "r {\r\n\tname = 'b', -- it\r\n\tx = 0.25,\r\n}\r\n");
    check("r { name = 'b', y = {\n  }\n}", 1, "y.x", "r { name = 'b', y = {\n    x = 0.25,\n  }\n}");
}

#define TWO                                                                                                  \
    "local spar = require 'spar'\nspar.robot {\n  name = 'a',\n}\n\n\n\nspar.robot { name = 'b', "           \
    "grid_weight = 1 }\n"
#define ENDING "return spar.scenario { name = 's', script = function() end }"

static bool save(Fight *fight, const char *file, Text *report) {
    ValueEdits edits = {0};
    LIST_PUSH(edits,
              (ValueEdit){.place = {"", {"a"}, "body.mass", "main\trobot\ta\tbody.mass\tnone"}, .value = 9});
    LIST_PUSH(edits,
              (ValueEdit){.place = {"", {"b"}, "grid_weight", "main\trobot\tb\tgrid_weight\t1"}, .value = 2});
    for (int i = 0; i < edits.count; i++)
        string_copy(edits.items[i].place.file, PATH_SIZE, file);
    bool saved = writeback_save(&fight->live.options, &edits, report);
    LIST_FREE(edits);
    return saved;
}

static void assert_file_is(const char *path, const char *expected) {
    Text now = {0};
    assert_int_equal(file_read(path, &now), 0);
    assert_string_equal(now.bytes, expected);
    text_free(&now);
}

FIGHT_TEST(a_file_keeps_its_permissions_and_a_newer_edit_is_never_overwritten) {
    Text report = {0};
    struct stat status;
    fight_start(fight, TWO ENDING, 0);
    const char *file = fight->project.main;
    fight_write(fight, "main.lua", TWO ENDING "-- newer");
    assert_false(save(fight, file, &report));
    assert_contains(report.bytes, "edited since it was loaded");
    assert_file_is(file, TWO ENDING "-- newer");

    fight_write(fight, "main.lua", TWO ENDING);
    assert_int_equal(chmod(file, 0640), 0);
    assert_true(save(fight, file, &report));
    assert_file_is(
        file, "local spar = require 'spar'\nspar.robot {\n  name = 'a',\n  body = { mass = 9 },\n}\n\n\n\n"
              "spar.robot { name = 'b', grid_weight = 2 }\n" ENDING);
    assert_true(stat(file, &status) == 0 && (status.st_mode & 0777U) == 0640);
    text_free(&report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_written_number_is_replaced_in_place),
        cmocka_unit_test(strings_comments_and_functions_are_not_mistaken_for_fields),
        cmocka_unit_test(an_error_follows_a_local_to_its_table),
        cmocka_unit_test(an_error_points_at_its_field_or_else_the_table_round_it),
        cmocka_unit_test(a_computed_value_is_left_alone_and_its_line_is_told),
        cmocka_unit_test(a_missing_field_is_added_in_the_style_of_its_table),
        fight_test(a_file_keeps_its_permissions_and_a_newer_edit_is_never_overwritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
