#include "lab/runs/suite.h"

#include "base/platform.h"
#include "lab/runs/timer.h"
#include "match/inspect.h"
#include "script/audit.h"

// `first_jobs` and `results` go together, an entry for each test. A job is one seed of one test.
typedef struct {
    const SuiteOptions *options;
    Sources sources;
    IntList first_jobs;
    TestResults *results;
    int jobs, running, collecting, reported;
    Preload preload;
    Text last_usage;
} Suite;

static ScriptOptions options_for(const SuiteOptions *options, Sources *sources, const Project *project,
                                 int64_t seed) {
    return (ScriptOptions){
        .host = {.project = project, .sources = sources, .watchdog = options->watchdog, .seed = seed},
        .settings = options->settings,
        .tweaks = options->tweaks};
}

static ScriptOptions script_options(Suite *suite, const Project *project, int64_t seed) {
    ScriptOptions options = options_for(suite->options, &suite->sources, project, seed);
    options.auditor = suite->options->notes_usage ? "testing.usage" : NULL;
    return options;
}

static TestResult *add_test(Suite *suite, Project *project, const char *file, TestInfo test) {
    if (!test.has_seed) test.seed = suite->options->seed;
    if (!test.has_seed && test.name && suite->options->seeds > 0) test.seeds = suite->options->seeds;
    LIST_PUSH(suite->first_jobs, suite->jobs);
    LIST_PUSH(
        *suite->results,
        (TestResult){.file = memory_copy_string(file), .project = project, .test = test, .passed = true});
    suite->jobs += test.seeds;
    return &LIST_LAST(*suite->results);
}

static bool is_wanted(const SuiteOptions *options, const char *name) {
    return (!options->filter || strstr(name, options->filter)) &&
           (!options->name || strcmp(name, options->name) == 0);
}

static void plan_file(Suite *suite, const char *file) {
    Project *project = memory_new(sizeof *project);
    int planned = suite->results->count;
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
        if (is_wanted(suite->options, tests.items[i].name))
            add_test(suite, project, file, tests.items[i]);
        else
            memory_free(tests.items[i].name);
    }
    LIST_FREE(tests);
    if (suite->results->count == planned) memory_free(project);
}

// Jobs come in order, in a worker as in its parent.
static int test_of_job(const Suite *suite, int *test, int job) {
    while (job >= suite->first_jobs.items[*test] + suite->results->items[*test].test.seeds)
        ++*test;
    return *test;
}

static int64_t seed_of_job(const Suite *suite, int test, int job) {
    return suite->results->items[test].test.seed + (job - suite->first_jobs.items[test]);
}

// For a worker that is a thread. It reads only those parts of the results that are settled by now.
typedef struct {
    Suite suite;
    SuiteOptions options;
    Settings settings;
    Watchdog watchdog;
} Copy;

static void *copy_suite(const void *context) {
    const Suite *suite = context;
    Copy *copy = memory_new(sizeof *copy);
    copy->suite =
        (Suite){.options = &copy->options, .first_jobs = suite->first_jobs, .results = suite->results};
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
        .script = script_options(suite, suite->results->items[test].project, seed_of_job(suite, test, job)),
        .test = suite->results->items[test].test.name,
        .is_last_seed = job + suite->options->processes >=
                        suite->first_jobs.items[test] + suite->results->items[test].test.seeds};
    Trial trial = {0};
    bool lists_files = suite->options->watcher && job == suite->first_jobs.items[test];
    trial_run(&trial, &suite->preload, options, lists_files ? TRIAL_FILES : 0);
    if (options.script.auditor && suite->preload.match)
        audit_report(match_script(suite->preload.match), &trial.scripts);
    trial_pack(&trial, packed);
    trial_free(&trial);
}

// Reports every test whose jobs all come before `next_job`.
static void report_finished(Suite *suite, int next_job) {
    for (; suite->reported < suite->first_jobs.count; suite->reported++) {
        TestResult *result = &suite->results->items[suite->reported];
        if (suite->first_jobs.items[suite->reported] + result->test.seeds > next_job) return;
        ScriptOptions options = script_options(suite, result->project, result->test.seed);
        verdict_check(result, &suite->preload, options);
        verdict_explain(result, &suite->preload, options, suite->options->program);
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
    Trial trial = {.is_mistake = true, .failed_at = -1};
    if (packed)
        trial_unpack(&trial, packed);
    else
        text_format(&trial.failure, "%s: spar itself crashed during this test\n", result->file);
    learn_from(suite, &trial);
    if (result->usage.length == 0 || !text_equal(&trial.scripts, &suite->last_usage))
        text_add_new_lines(&result->usage, text_string(&trial.scripts));
    text_copy(&suite->last_usage, &trial.scripts);
    verdict_add_seed(result, seed_of_job(suite, test, job), &trial);
    trial_free(&trial);
    report_finished(suite, job + 1);
    if (suite->options->on_seed)
        suite->options->on_seed(suite->options->context, "testing", job + 1, suite->jobs);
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
    LIST_FREE(suite.first_jobs);
    text_free(&suite.last_usage);
    if (options->notes) text_copy(options->notes, &suite.sources.notes);
    sources_free(&suite.sources);
}

bool suite_passes_again(const SuiteOptions *options, Sources *sources, Preload *preload,
                        const TestResult *before) {
    TestResult result = {.test = before->test, .passed = true};
    ScriptOptions script = options_for(options, sources, before->project, before->test.seed);
    for (int i = 0; result.passed && i < result.test.seeds; i++) {
        MatchOptions run = {
            .script = script, .test = result.test.name, .is_last_seed = i + 1 == result.test.seeds};
        run.script.host.seed += i;
        Trial trial = {0};
        trial_run(&trial, preload, run, 0);
        verdict_add_seed(&result, run.script.host.seed, &trial);
        trial_free(&trial);
    }
    verdict_check(&result, preload, script);
    result.test.name = NULL;
    verdict_free(&result);
    return result.passed;
}

void suite_free_results(TestResults *results) {
    for (int i = 0; i < results->count; i++) {
        Project *project = results->items[i].project;
        if (i + 1 == results->count || results->items[i + 1].project != project) memory_free(project);
        verdict_free(&results->items[i]);
    }
    LIST_FREE(*results);
}
