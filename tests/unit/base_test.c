#include "unit.h"

#include "base/escape.h"
#include "base/json.h"
#include "base/maths.h"
#include "base/platform.h"
#include "base/spelling.h"

static void assert_close(double actual, double expected) {
    assert_near(actual, expected, 2e-15 * greater(1, fabs(expected)));
}

TEST(portable_maths_agrees_with_the_c_library) {
    Random random = random_stream(1, 0);
    for (int i = 0; i < 100000; i++) {
        Vec2 v = random_point(&random, -700, 700);
        double unit = random_between(&random, -1, 1);
        assert_close(maths_sin(v.x), sin(v.x));
        assert_close(maths_cos(v.x), cos(v.x));
        assert_close(maths_tan(unit), tan(unit));
        assert_close(maths_atan2(v.y, v.x), atan2(v.y, v.x));
        assert_close(maths_asin(unit), asin(unit));
        assert_close(maths_acos(unit), acos(unit));
        assert_close(maths_exp(v.x) / exp(v.x), 1);
        assert_close(maths_log(exp(v.y)), log(exp(v.y)));
    }
}

TEST(portable_maths_is_exact_where_people_expect_it) {
    for (int degrees = -90; degrees <= 180; degrees += 90)
        assert_near(vec_degrees(vec_from_degrees(degrees + 720)), degrees, 0);
    assert_near(vec_degrees(vec(-1, -0.0)), 180, 0);
    assert_near(vec_degrees(vec(2, 2)), 45, 0);
    assert_near(maths_log_base(1000, 10), 3, 0);
    assert_near(maths_log_base(0.125, 2), -3, 0);
    assert_near(maths_exp(0), 1, 0);
    assert_near(maths_log(1), 0, 0);
    assert_near(maths_log(0), -INFINITY, 0);
    assert_near(maths_atan2(INFINITY, 1), MATHS_PI / 2, 0);
    assert_true(isnan(maths_asin(2)) && isnan(maths_log(-1)) && isnan(maths_sin(INFINITY)));
}

// The first outputs of the reference SplitMix64 from the state 1234567.
TEST(the_generator_is_splitmix64) {
    Random random = {1234567};
    assert_true(random_bits(&random) == 6457827717110365317U);
    assert_true(random_bits(&random) == 3203168211198807973U);
}

static void assert_same_bits(double actual, double expected) {
    assert_true(isnan(expected) ? isnan(actual) : actual == expected && signbit(actual) == signbit(expected));
}

// Against the C library in a wider type, which holds the truth to a few more digits than a double.
TEST(a_power_is_the_nearest_double_and_has_the_special_cases_of_c) {
    Random random = random_stream(1, 0);
    for (int i = 0; i < 20000; i++) {
        double x = i % 2 ? random_between(&random, 0, 3) : maths_exp(random_between(&random, -30, 30));
        double y = i % 3 ? random_between(&random, -20, 20) : i % 17 - 8, power = maths_pow(x, y);
        assert_true(fabsl(power - powl(x, y)) <= 0.505 * (nextafter(power, INFINITY) - power));
    }
    static const double EDGES[] = {0, 1, 2, 3, 0.25, 0.5, 1e300, INFINITY, NAN};
    for (int i = 0; i < 2 * COUNT_OF(EDGES); i++) {
        for (int j = 0; j < 2 * COUNT_OF(EDGES); j++) {
            double x = EDGES[i / 2] * (i % 2 ? -1 : 1), y = EDGES[j / 2] * (j % 2 ? -1 : 1);
            assert_same_bits(maths_pow(x, y), (double)powl(x, y));
        }
    }
}

static void assert_escaped(void (*escape)(Text *, const char *), const char *text, const char *expected) {
    Text out = {0};
    escape(&out, text);
    assert_string_equal(text_string(&out), expected);
    text_free(&out);
}

static void add_sample(Data *data, int words) {
    data_integer(data, "seed", 9007199254740993);
    data_open(data, "a\n", DATA_LIST);
    data_number(data, NULL, 0.1);
    data_number(data, NULL, NAN);
    data_flag(data, NULL, false);
    data_open(data, NULL, DATA_RECORD);
    data_close(data);
    for (int i = 0; i < words; i++)
        data_string(data, NULL, "0123456789012345678901234567890123456789,\n");
    data_close(data);
    data_begin_details(data);
    data_string(data, "for reports", "only");
}

TEST(data_becomes_json_in_its_order_and_without_its_details) {
#define WORDS "\"0123456789012345678901234567890123456789,\\u000a\""
    static const char *const EXPECTED[] = {
        "{\"seed\":9007199254740993,\"a\\u000a\":[0.1,null,false,{}]}",
        "{\"seed\": 9007199254740993, \"a\\u000a\": [0.1, null, false, {}]}\n",
        "{\n  \"seed\": 9007199254740993,\n  \"a\\u000a\": [\n    0.1,\n    null,\n    false,\n    {},\n   "
        " " WORDS ",\n    " WORDS "\n  ]\n}\n"};
    for (int i = 0; i < COUNT_OF(EXPECTED); i++) {
        Data data = {0};
        Text json = {0};
        add_sample(&data, i == 2 ? 2 : 0);
        (i == 0 ? json_write : json_write_indented)(&data, &json);
        assert_string_equal(json.bytes, EXPECTED[i]);
        text_free(&json);
        data_free(&data);
    }
}

TEST(text_stays_text) {
    assert_escaped(escape_json, "a\"\\\n\xc3\xa9\xff", "\"a\\\"\\\\\\u000a\xc3\xa9\xef\xbf\xbd\"");
    assert_escaped(escape_xml, "<&\"\x01", "&#60;&#38;&#34;\xef\xbf\xbd");
    assert_escaped(escape_shell, "it's $HOME", "'it'\\''s $HOME'");
    assert_escaped(escape_shell, "a/b.lua", "a/b.lua");
    assert_escaped(escape_shell, "", "''");
}

TEST(a_cut_never_splits_a_character) {
    char cut[4];
    string_copy(cut, sizeof cut, "ab\xc3\xa9");
    assert_string_equal(cut, "ab");
}

TEST(spelling_finds_slips_and_passes_over_strangers) {
    const char *const names[] = {"climax", "cooldown", "cunning", "startup"};
    const char *const typed[] = {"cuning", "Startup", "cooldwon", "banana"};
    const char *const meant[] = {"cunning", "startup", "cooldown", NULL};
    for (int i = 0; i < COUNT_OF(typed); i++) {
        Spelling spelling = spelling_of(typed[i]);
        for (int name = 0; name < COUNT_OF(names); name++)
            spelling_offer(&spelling, names[name]);
        assert_int_equal(spelling_is_close(&spelling), meant[i] != NULL);
        if (meant[i]) assert_string_equal(spelling.nearest, meant[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(portable_maths_agrees_with_the_c_library),
        cmocka_unit_test(portable_maths_is_exact_where_people_expect_it),
        cmocka_unit_test(the_generator_is_splitmix64),
        cmocka_unit_test(data_becomes_json_in_its_order_and_without_its_details),
        cmocka_unit_test(a_power_is_the_nearest_double_and_has_the_special_cases_of_c),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(a_cut_never_splits_a_character),
        cmocka_unit_test(spelling_finds_slips_and_passes_over_strangers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
