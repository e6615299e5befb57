#include "unit.h"

#include "../present_sweep.h"
#include "base/platform.h"
#include "lab/results/merge.h"
#include "lab/results/numerals.h"
#include "lab/results/results_csv.h"

enum { SAMPLE_ROWS = 12 };

// Written by the first release with this format. It is never to be made again: later releases must open it.
static Text sample(void) {
    Text bytes = {0};
    assert_int_equal(file_read(SPAR_SHIPPED "/tests/released/0.1/sweep.csv", &bytes), 0);
    return bytes;
}

static bool read_bytes(Results *results, const Text *bytes, Fault *fault) {
    StringList notes = {0};
    bool read = results_read(results, "f.csv", bytes, &notes, fault);
    strings_free(&notes);
    return read;
}

TEST(format_1_reads_and_writes_back_byte_for_byte) {
    Text bytes = sample(), again = {0};
    Results results = {0};
    Fault fault;
    assert_true(read_bytes(&results, &bytes, &fault));
    assert_int_equal(results.rows.count, SAMPLE_ROWS);
    assert_string_equal(results.axes.items[1].levels.items[1], "=é \"x\"");
    results_write(&results, &again);
    assert_string_equal(again.bytes, bytes.bytes);
    results_free(&results);
    text_free(&bytes);
    text_free(&again);
}

TEST(a_file_cut_at_any_byte_gives_just_its_whole_rows) {
    Text bytes = sample(), cut = {0};
    int header = (int)strcspn(bytes.bytes, "\n");
    for (int length = header + 1, whole = 0; length < bytes.length; length++) {
        whole += bytes.bytes[length] == '\n';
        Results results = {0};
        Fault fault;
        text_clear(&cut);
        text_add_bytes(&cut, bytes.bytes, (size_t)length);
        assert_true(read_bytes(&results, &cut, &fault));
        assert_int_equal(results.rows.count, whole);
        results_free(&results);
    }
    text_free(&bytes);
    text_free(&cut);
}

static void damage(Text *bytes, Random *random) {
    static const char *const PIECES[] = {",", ";", "\"",   "\n",    "\r", "'",   "-",  "e308",
                                         "9", ".", "\xff", "spar:", ":",  " | ", "ok", ""};
    Text damaged = {0};
    size_t at = random_up_to(random, (uint64_t)bytes->length);
    size_t rest = at + random_up_to(random, 3);
    text_add_bytes(&damaged, bytes->bytes, at);
    text_add(&damaged, PIECES[random_up_to(random, COUNT_OF(PIECES) - 1)]);
    if (rest < (size_t)bytes->length) text_add(&damaged, bytes->bytes + rest);
    text_free(bytes);
    *bytes = damaged;
}

static bool report_on(const Text *bytes, Fault *fault) {
    Results results = {0};
    Summary summary = {0};
    bool read = read_bytes(&results, bytes, fault) &&
                merge_results(&results, &summary.problems, &summary.notes, fault);
    if (read) {
        summary_make(&summary, &results);
        if (!present_sweep(&summary, fault)) fail_msg("%s:%d: %s", fault->file, fault->line, fault->message);
    }
    summary_free(&summary);
    results_free(&results);
    return read;
}

TEST(a_damaged_file_is_reported_on_or_refused_at_a_line) {
    Random random = random_stream(1, 0);
    int refused = 0, rounds = 600;
    for (int round = 0; round < rounds; round++) {
        Text bytes = sample();
        Fault fault;
        for (int i = 0; i <= round % 3; i++)
            damage(&bytes, &random);
        if (!report_on(&bytes, &fault)) {
            assert_true(fault.line > 0 && *fault.message);
            refused++;
        }
        text_free(&bytes);
    }
    assert_in_range(refused, rounds / 10, rounds * 9 / 10);
}

TEST(numbers_are_read_as_each_country_writes_them) {
    static const char *const WITH_POINT[] = {"1234.5", "1,234.5", "1'234.5", "+1.2345E+03", "1234.50"};
    static const char *const WITH_COMMA[] = {"1234,5", "1.234,5", "1 234,5", "1\u202f234,5", "1,2345e3"};
    static const char *const NEITHER[] = {"",    "-",    "12,34,5", "1.23.4", "nan",
                                          "inf", "0x10", "1e999",   "5 m",    "1,2.3"};
    double number = 0;
    for (int i = 0; i < COUNT_OF(WITH_POINT); i++) {
        assert_true(numeral_read(WITH_POINT[i], '.', &number) && number == 1234.5);
        assert_true(numeral_read(WITH_COMMA[i], ',', &number) && number == 1234.5);
        assert_false(numeral_read(WITH_POINT[i], ',', &number) || numeral_read(WITH_COMMA[i], '.', &number));
    }
    for (int i = 0; i < COUNT_OF(NEITHER); i++)
        assert_false(numeral_read(NEITHER[i], '.', &number) || numeral_read(NEITHER[i], ',', &number));
    assert_true(numeral_read("\u22120,5", ',', &number) && number == -0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(format_1_reads_and_writes_back_byte_for_byte),
                                       cmocka_unit_test(a_file_cut_at_any_byte_gives_just_its_whole_rows),
                                       cmocka_unit_test(a_damaged_file_is_reported_on_or_refused_at_a_line),
                                       cmocka_unit_test(numbers_are_read_as_each_country_writes_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
