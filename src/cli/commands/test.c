#include <limits.h>
#include <stdio.h>

#include "base/platform.h"
#include "cli/output.h"
#include "lab/reports/reports.h"
#include "match/inspect.h"

static const double WATCH_SECONDS = 0.05;
enum { POLLS_PER_LISTING = 10 };

static void print_failure(const Invocation *invocation, const TestResult *result) {
    Text report = {0};
    text_copy(&report, &result->failure);
    if (result->seeds > 1 && result->failed_seeds > 0)
        text_format(&report, "%d of %d seeds failed; this was seed %lld\n", result->failed_seeds,
                    result->seeds, (long long)result->seed);
    if (result->name) {
        text_add(&report, "to watch it: ");
        output_command_line(invocation, "play", result->file, result->name, result->seed, &report);
        text_add(&report, "\n");
    }
    // A script finds out on one tick what the tick before it has done.
    if (result->name && result->tick > 1) {
        text_add(&report, "to stop just before: ");
        output_command_line(invocation, "play", result->file, result->name, result->seed, &report);
        text_format(&report, " --pause-at %lld\n", (long long)result->tick - 1);
    }
    fprintf(stderr, "%s\n", report.bytes);
    text_free(&report);
}

static void print_result(void *invocation, const TestResult *result) {
    fwrite(text_string(&result->printed), 1, (size_t)result->printed.length, stdout);
    printf("%s  %s: %s", result->passed ? "ok  " : "FAIL", result->file,
           result->name ? result->name : "does not load");
    if (result->seeds > 1) printf(" (%d seeds, %.1f s)", result->seeds, result->seconds);
    putchar('\n');
    fflush(stdout);
    if (!result->passed) print_failure(invocation, result);
}

static bool find_files(const Invocation *invocation, StringList *files, Fault *fault) {
    if (invocation->operands.count == 0) return inspect_find_test_files(".", files, fault);
    for (int i = 0; i < invocation->operands.count; i++)
        if (!inspect_find_test_files(invocation->operands.items[i], files, fault)) return false;
    return true;
}

static bool write_junit(const Invocation *invocation, const TestResults *results) {
    Data result = {0};
    report_tests(&result, results);
    return output_report_file(invocation, "junit", &result, OUTPUT_JUNIT, invocation->junit);
}

static void explain_no_tests(const Invocation *invocation, const StringList *files) {
    if (files->count == 0)
        fputs("spar: no tests found; in a folder, only files named *_test.lua are run\n", stderr);
    else if (invocation->filter)
        fprintf(stderr, "spar: no tests found whose name contains '%s'\n", invocation->filter);
    else
        fputs("spar: no tests found; a test is a call of spar.test { ... }\n", stderr);
}

static bool all_matched(Invocation *invocation, const char *file) {
    Project project;
    Fault fault;
    return project_for_file(&project, file, invocation->shipped, &fault) &&
           output_all_matched(&project, invocation->watchdog, &invocation->settings);
}

static int conclude(Invocation *invocation, const StringList *files, const TestResults *results) {
    int failed = 0;
    for (int i = 0; i < results->count; i++)
        failed += !results->items[i].passed;
    if (results->count == 0) explain_no_tests(invocation, files);
    bool matched = results->count == 0 || all_matched(invocation, files->items[0]);
    bool is_void = results->count == 0 || (!matched && failed == 0);
    bool written = !invocation->junit || (is_void && output_spares(invocation->junit)) ||
                   write_junit(invocation, results);
    printf("%d passed, %d failed\n", results->count - failed, failed);
    fflush(stdout);
    if (failed > 0 || results->count == 0 || !written) return EXIT_FAILED;
    return matched ? EXIT_OK : EXIT_USAGE;
}

static int run_once(Invocation *invocation, const StringList *files, Watcher *watcher) {
    Text notes = {0};
    SuiteOptions options = {.shipped = invocation->shipped,
                            .filter = invocation->filter,
                            .seed = invocation->seed,
                            .processes =
                                invocation->jobs > 0 ? (int)invocation->jobs : workers_processor_count(),
                            .settings = &invocation->settings,
                            .watchdog = invocation->watchdog,
                            .watcher = watcher,
                            .notes = &notes,
                            .on_result = print_result,
                            .context = invocation};
    TestResults results = {0};
    suite_run(&options, files, &results);
    fputs(text_string(&notes), stderr);
    text_free(&notes);
    int status = conclude(invocation, files, &results);
    suite_free_results(&results);
    return status;
}

// The watcher notices a file that has gone, so only a new one counts.
static bool has_new_file(const Invocation *invocation, const StringList *known) {
    StringList files = {0};
    Fault fault;
    bool found = false;
    find_files(invocation, &files, &fault);
    for (int i = 0; i < files.count; i++)
        found |= strings_find(known, files.items[i]) < 0;
    strings_free(&files);
    return found;
}

_Noreturn static void watch(Invocation *invocation, StringList *files) {
    for (;;) {
        Watcher watcher = {0};
        run_once(invocation, files, &watcher);
        fputs("watching for changes; Ctrl-C stops\n", stderr);
        for (unsigned poll = 1; !watcher_poll(&watcher); poll++) {
            if (poll % POLLS_PER_LISTING == 0 && has_new_file(invocation, files)) break;
            clock_sleep(WATCH_SECONDS);
        }
        watcher_free(&watcher);
        strings_free(files);
        Fault fault;
        if (!find_files(invocation, files, &fault)) output_fault(&fault);
        putchar('\n');
    }
}

static int test(Invocation *invocation) {
    StringList files = {0};
    Fault fault;
    bool found = find_files(invocation, &files, &fault);
    if (found && invocation->given & OPTION_WATCH) watch(invocation, &files);
    int status = found ? run_once(invocation, &files, NULL) : output_fault(&fault);
    strings_free(&files);
    return status;
}

const Command TEST_COMMAND = {
    .name = "test",
    .operands = "[PATH...]",
    .most = INT_MAX,
    .options = OPTION_FILTER | OPTION_WATCH | OPTION_JUNIT | OPTION_JOBS | OPTION_SEED | OPTION_SET,
    .summary = "Run the tests in these files, or in every *_test.lua below these folders.",
    .example = "spar test tests --filter dodge --watch",
    .run = test,
};
