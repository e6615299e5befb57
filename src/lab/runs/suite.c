#include "lab/runs/suite.h"

#include "base/platform.h"
#include "lab/runs/timer.h"
#include "lab/runs/trial.h"
#include "match/inspect.h"

typedef struct {
    const Project *project;
    int first_job;
    bool has_check;
} Plan;

// `plans` and `results` go together, an entry for each test. A job is one seed of one test.
typedef struct {
    const SuiteOptions *options;
    Sources sources;
    LIST(Project *) projects;
    LIST(Plan) plans;
    TestResults *results;
    int jobs, running, collecting, reported;
    Preload preload;
    LIST(Outcome) outcomes; // of the test being collected
} Suite;

static ScriptOptions script_options(Suite *suite, const Project *project, int64_t seed) {
    return (ScriptOptions){.host = {.project = project,
                                    .sources = &suite->sources,
                                    .watchdog = suite->options->watchdog,
                                    .seed = seed},
                           .settings = suite->options->settings};
}

static TestResult *add_test(Suite *suite, const Project *project, const char *file, TestInfo test) {
    LIST_PUSH(suite->plans, (Plan){project, suite->jobs, test.has_check});
    LIST_PUSH(*suite->results,
              (TestResult){
                  .file = memory_copy_string(file), .name = test.name, .passed = true, .seeds = test.seeds});
    suite->jobs += test.seeds;
    return &LIST_LAST(*suite->results);
}

static void plan_file(Suite *suite, const char *file) {
    Project *project = memory_new(sizeof *project);
    LIST_PUSH(suite->projects, project);
    ScriptOptions options = script_options(suite, project, suite->options->seed);
    TestInfos tests = {0};
    Fault fault;
    if (!project_for_file(project, file, suite->options->shipped, &fault) ||
        !inspect_list_tests(&options, &tests, &fault)) {
        TestResult *broken = add_test(suite, project, file, (TestInfo){0});
        broken->passed = false;
        fault_describe(&fault, &broken->failure);
    }
    for (int i = 0; i < tests.count; i++) {
        if (!suite->options->filter || strstr(tests.items[i].name, suite->options->filter))
            add_test(suite, project, file, tests.items[i]);
        else
            memory_free(tests.items[i].name);
    }
    LIST_FREE(tests);
}

// Jobs come in order, in a worker as in its parent.
static int test_of_job(const Suite *suite, int *test, int job) {
    while (job >= suite->plans.items[*test].first_job + suite->results->items[*test].seeds)
        ++*test;
    return *test;
}

static int64_t seed_of_job(const Suite *suite, int test, int job) {
    return suite->options->seed + (job - suite->plans.items[test].first_job);
}

// For a worker that is a thread. It reads only those parts of the plans and results that are settled by now.
typedef struct {
    Suite suite;
    SuiteOptions options;
    Settings settings;
    Watchdog watchdog;
} Copy;

static void *copy_suite(const void *context) {
    const Suite *suite = context;
    Copy *copy = memory_new(sizeof *copy);
    copy->suite = (Suite){.options = &copy->options, .plans = suite->plans, .results = suite->results};
    copy->options = *suite->options;
    copy->options.settings = &copy->settings;
    copy->options.watchdog = &copy->watchdog;
    if (suite->options->settings) LIST_COPY(copy->settings, *suite->options->settings);
    sources_copy(&copy->suite.sources, &suite->sources);
    return copy;
}

static void drop_copy(void *context) {
    Copy *copy = context;
    preload_free(&copy->suite.preload);
    sources_free(&copy->suite.sources);
    LIST_FREE(copy->settings);
    memory_free(copy);
}

static void begin_worker(void *suite) {
    timer_start(((const Suite *)suite)->options->watchdog);
}

static void run_job(void *context, int job, Text *packed) {
    Suite *suite = context;
    int test = test_of_job(suite, &suite->running, job);
    MatchOptions options = {
        .script = script_options(suite, suite->plans.items[test].project, seed_of_job(suite, test, job)),
        .test = suite->results->items[test].name,
        .is_last_seed = job + suite->options->processes >=
                        suite->plans.items[test].first_job + suite->results->items[test].seeds};
    Trial trial = {0};
    bool lists_files = suite->options->watcher && job == suite->plans.items[test].first_job;
    trial_run(&trial, &suite->preload, options, lists_files ? TRIAL_FILES : 0);
    trial_pack(&trial, packed);
    trial_free(&trial);
}

static void run_check(Suite *suite, int test) {
    TestResult *result = &suite->results->items[test];
    ScriptOptions options = script_options(suite, suite->plans.items[test].project, suite->options->seed);
    options.host.print = trial_capture_print;
    options.host.context = &result->printed;
    Fault fault;
    const Outcome *runs = suite->outcomes.items;
    Script *script = preload_script(&suite->preload, &(MatchOptions){.script = options}, &fault);
    if (script && script_check_runs(script, result->name, runs, suite->outcomes.count, &fault)) return;
    result->passed = false;
    fault_describe(&fault, &result->failure);
    options.host.print = NULL;
    script = preload_script(&suite->preload, &(MatchOptions){.script = options}, &fault);
    int run = script ? script_blame_run(script, result->name, runs, suite->outcomes.count) : -1;
    result->seed = suite->options->seed + int_max(run, 0);
    if (result->seeds == 1) return;
    if (run < 0)
        text_add(&result->failure, "no one seed stands out; this is the first\n");
    else
        text_format(&result->failure, "seed %lld is at fault\n", (long long)result->seed);
}

// Reports every test whose jobs all come before `next_job`.
static void report_finished(Suite *suite, int next_job) {
    for (; suite->reported < suite->plans.count; suite->reported++) {
        const Plan *plan = &suite->plans.items[suite->reported];
        TestResult *result = &suite->results->items[suite->reported];
        if (plan->first_job + result->seeds > next_job) return;
        if (result->passed && plan->has_check) run_check(suite, suite->reported);
        while (suite->outcomes.count > 0)
            outcome_free(&suite->outcomes.items[--suite->outcomes.count]);
        suite->options->on_result(suite->options->context, result);
    }
}

// A worker's copies of the settings and sources are lost with it.
static void learn_from(Suite *suite, const Trial *trial) {
    trial_update_settings(trial, suite->options->settings);
    text_add_new_lines(&suite->sources.notes, text_string(&trial->notes));
    for (int at = 0; at < trial->files.length; at += (int)strlen(trial->files.bytes + at) + 1)
        sources_read(&suite->sources, trial->files.bytes + at);
}

static void collect_job(void *context, int job, const Text *packed) {
    Suite *suite = context;
    int test = test_of_job(suite, &suite->collecting, job);
    TestResult *result = &suite->results->items[test];
    Trial trial = {0};
    if (packed)
        trial_unpack(&trial, packed);
    else
        text_format(&trial.failure, "%s: spar itself crashed during this test\n", result->file);
    learn_from(suite, &trial);
    trial_capture_print(&result->printed, trial.printed.bytes, (size_t)trial.printed.length);
    result->seconds += trial.seconds;
    if (!trial.passed && result->failed_seeds++ == 0) {
        result->passed = false;
        result->seed = seed_of_job(suite, test, job);
        result->tick = trial.failed_at;
        text_copy(&result->failure, &trial.failure);
    }
    LIST_PUSH(suite->outcomes, trial.outcome);
    trial.outcome = (Outcome){0};
    trial_free(&trial);
    report_finished(suite, job + 1);
}

void suite_run(const SuiteOptions *options, const StringList *files, TestResults *results) {
    Suite suite = {.options = options, .results = results};
    if (options->watcher) watcher_follow(options->watcher, &suite.sources);
    for (int i = 0; i < files->count; i++)
        plan_file(&suite, files->items[i]);
    report_finished(&suite, 0);
    workers_run(&(Jobs){.count = suite.jobs,
                        .processes = options->processes,
                        .context = &suite,
                        .run = run_job,
                        .collect = collect_job,
                        .begin = begin_worker,
                        .copy = copy_suite,
                        .drop = drop_copy});
    preload_free(&suite.preload);
    for (int i = 0; i < suite.projects.count; i++)
        memory_free(suite.projects.items[i]);
    LIST_FREE(suite.projects);
    LIST_FREE(suite.plans);
    LIST_FREE(suite.outcomes);
    if (options->notes) text_copy(options->notes, &suite.sources.notes);
    sources_free(&suite.sources);
}

void suite_free_results(TestResults *results) {
    for (int i = 0; i < results->count; i++) {
        memory_free(results->items[i].file);
        memory_free(results->items[i].name);
        text_free(&results->items[i].printed);
        text_free(&results->items[i].failure);
    }
    LIST_FREE(*results);
}
