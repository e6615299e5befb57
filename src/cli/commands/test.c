#include <limits.h>
#include <stdio.h>

#include "base/platform.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "lab/reports/reports.h"
#include "lab/runs/gaps.h"
#include "match/inspect.h"

static const double WATCH_SECONDS = 0.05;
enum { POLLS_PER_LISTING = 10 };

static void print_result(void *context, const TestResult *result) {
    FILE *out = ((const Invocation *)context)->given & OPTION_JSON ? stderr : stdout;
    const TestInfo *test = &result->test;
    int failed = result->failed_seeds.count;
    fwrite(text_string(&result->printed), 1, (size_t)result->printed.length, out);
    fprintf(out, "%s  %s: %s", result->passed ? "ok  " : "FAIL", result->file,
            test->name ? test->name : "does not load");
    if (result->passed && failed > 0)
        fprintf(out, " (%d of %d seeds, %.1f s)", test->seeds - failed, test->seeds, result->seconds);
    else if (test->seeds > 1)
        fprintf(out, " (%d seeds, %.1f s)", test->seeds, result->seconds);
    fputc('\n', out);
    fflush(out);
    if (!result->passed) fprintf(stderr, "%s\n", text_string(&result->failure));
}

// A log has no bar, and gets a line for each tenth.
static void show_progress(void *context, const char *activity, int done, int total) {
    progress_show(context, activity, done, total);
    if (!process_errors_go_to_terminal() && done > 0 && 10 * done / total > 10 * (done - 1) / total)
        fprintf(stderr, "%s: %d of %d numbers\n", activity, done, total);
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
    else if (invocation->test)
        fprintf(stderr, "spar: no test found whose name is '%s'\n", invocation->test);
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

static int count_failed(const TestResults *results) {
    int failed = 0;
    for (int i = 0; i < results->count; i++)
        failed += !results->items[i].passed;
    return failed;
}

static bool find_gaps(OptionFlag given, const SuiteOptions *options, const TestResults *results,
                      Data *report) {
    if (results->count == 0) return true;
    Fault fault;
    bool found = !(given & OPTION_COVERAGE) || gaps_find_unused(options, results, report, &fault);
    if (found && given & OPTION_MUTATE)
        found = count_failed(results) == 0
                    ? gaps_find_unnoticed(options, results, report, &fault)
                    : fault_set(&fault, "", 0, "--mutate needs tests that pass; mend those that fail first");
    if (!found) output_fault(&fault);
    return found;
}

static int conclude(Invocation *invocation, const StringList *files, const TestResults *results) {
    int failed = count_failed(results);
    if (results->count == 0) explain_no_tests(invocation, files);
    bool matched = results->count == 0 || all_matched(invocation, files->items[0]);
    bool is_void = results->count == 0 || (!matched && failed == 0);
    bool written = !invocation->junit || (is_void && output_spares(invocation->junit)) ||
                   write_junit(invocation, results);
    if (failed > 0 || results->count == 0 || !written) return EXIT_FAILED;
    return matched ? EXIT_OK : EXIT_USAGE;
}

static int run_once(Invocation *invocation, const StringList *files, Watcher *watcher) {
    Text notes = {0};
    SuiteOptions options = {.shipped = invocation->shipped,
                            .program = invocation->program,
                            .name = invocation->test,
                            .filter = invocation->filter,
                            .seed = invocation->seed,
                            .seeds = (int)invocation->seeds,
                            .notes_usage = (invocation->given & (OPTION_COVERAGE | OPTION_MUTATE)) != 0,
                            .processes =
                                invocation->jobs > 0 ? (int)invocation->jobs : workers_processor_count(),
                            .settings = &invocation->settings,
                            .tweaks = invocation->tweaks,
                            .watchdog = invocation->watchdog,
                            .watcher = watcher,
                            .notes = &notes,
                            .on_result = print_result,
                            .on_progress = show_progress,
                            .on_seed = invocation->on_progress,
                            .context = invocation};
    TestResults results = {0};
    suite_run(&options, files, &results);
    Data report = {0};
    report_tests(&report, &results);
    bool is_whole = find_gaps(invocation->given, &options, &results, &report);
    fputs(text_string(&notes), stderr);
    text_free(&notes);
    int status = conclude(invocation, files, &results);
    is_whole &= output_report(invocation, "tests_text", &report, stdout);
    fflush(stdout);
    suite_free_results(&results);
    return is_whole ? status : EXIT_FAILED;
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
    .options = OPTION_FILTER | OPTION_WATCH | OPTION_JUNIT | OPTION_JOBS | OPTION_SEED | OPTION_SET |
               OPTION_TEST | OPTION_SEEDS | OPTION_JSON | OPTION_COVERAGE | OPTION_MUTATE,
    .summary = "Run the tests in these files, or in every *_test.lua below these folders.",
    .example = "spar test tests --filter dodge --watch",
    .run = test,
};
