#include "lab/reports/junit.h"

#include "base/escape.h"

static void add_attribute(Text *out, const char *name, const char *value) {
    text_format(out, " %s=\"", name);
    escape_xml(out, value);
    text_add(out, "\"");
}

static void add_totals(Text *out, const TestResult *results, int count) {
    int failures = 0;
    double seconds = 0;
    for (int i = 0; i < count; i++) {
        failures += !results[i].passed;
        seconds += results[i].seconds;
    }
    text_format(out, " tests=\"%d\" failures=\"%d\" errors=\"0\" time=\"%.3f\">\n", count, failures, seconds);
}

static void add_failure(Text *out, const Text *failure) {
    Text headline = {0};
    text_add_line_of(&headline, failure, 1);
    text_add(out, "      <failure");
    add_attribute(out, "message", text_string(&headline));
    text_add(out, ">");
    escape_xml(out, text_string(failure));
    text_add(out, "</failure>\n");
    text_free(&headline);
}

static void add_case(Text *out, const TestResult *result) {
    text_add(out, "    <testcase");
    add_attribute(out, "name", result->name ? result->name : "(loading the file)");
    add_attribute(out, "classname", result->file);
    text_format(out, " time=\"%.3f\">\n", result->seconds);
    if (!result->passed) add_failure(out, &result->failure);
    if (result->printed.length > 0) {
        text_add(out, "      <system-out>");
        escape_xml(out, result->printed.bytes);
        text_add(out, "</system-out>\n");
    }
    text_add(out, "    </testcase>\n");
}

void junit_write(const TestResults *results, Text *out) {
    text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    add_totals(out, results->items, results->count);
    for (int first = 0, end = 0; first < results->count; first = end) {
        while (end < results->count && strcmp(results->items[end].file, results->items[first].file) == 0)
            end++;
        text_add(out, "  <testsuite");
        add_attribute(out, "name", results->items[first].file);
        add_totals(out, results->items + first, end - first);
        for (int i = first; i < end; i++)
            add_case(out, &results->items[i]);
        text_add(out, "  </testsuite>\n");
    }
    text_add(out, "</testsuites>\n");
}
