#include "lab/runs/verdict.h"

#include "lab/runs/command_line.h"
#include "script/audit.h"

enum { LISTED_ONE_BY_ONE = 20 }; // failed seeds in a row; more are written as a range

static int seeds_that_may_fail(const TestInfo *test) {
    return (int)(test->seeds * (1 - test->passes) + 1e-6);
}

void verdict_add_seed(TestResult *result, int64_t seed, Trial *trial) {
    trial_capture_print(&result->printed, trial->printed.bytes, (size_t)trial->printed.length);
    result->seconds += trial->seconds;
    if (trial->passed) {
        if (!result->test.has_check) return;
        LIST_PUSH(result->outcomes, trial->outcome);
        trial->outcome = (Outcome){0};
        return;
    }
    if (result->failed_seeds.count == 0 || (trial->is_mistake && !result->has_mistake)) {
        result->seed = seed;
        result->tick = trial->failed_at;
        text_copy(&result->failure, &trial->failure);
    }
    LIST_PUSH(result->failed_seeds, seed);
    result->has_mistake |= trial->is_mistake;
    result->passed = !result->has_mistake && result->failed_seeds.count <= seeds_that_may_fail(&result->test);
}

static void drop_outcomes(TestResult *result) {
    for (int i = 0; i < result->outcomes.count; i++)
        outcome_free(&result->outcomes.items[i]);
    LIST_FREE(result->outcomes);
}

void verdict_check(TestResult *result, Preload *preload, ScriptOptions options) {
    if (result->passed && result->test.has_check) {
        options.host.print = trial_capture_print;
        options.host.context = &result->printed;
        Fault fault;
        Script *script = preload_script(preload, &(MatchOptions){.script = options}, &fault);
        result->passed = script && script_check_runs(script, result->test.name, result->outcomes.items,
                                                     result->outcomes.count, &fault);
        result->has_failed_check = !result->passed;
        text_clear(&result->failure);
        if (!result->passed) fault_describe(&fault, &result->failure);
    }
    if (!result->has_failed_check) drop_outcomes(result);
}

static void blame_a_seed(TestResult *result, Preload *preload, const ScriptOptions *options) {
    Fault fault;
    const Outcome *runs = result->outcomes.items;
    Script *script = preload_script(preload, &(MatchOptions){.script = *options}, &fault);
    int run = script ? script_blame_run(script, result->test.name, runs, result->outcomes.count) : -1;
    result->seed = runs[int_max(run, 0)].seed;
    result->tick = -1;
    drop_outcomes(result);
    if (result->test.seeds == 1) return;
    if (run < 0)
        text_add(&result->failure, "no one seed stands out; this is the first\n");
    else
        text_format(&result->failure, "seed %lld is at fault\n", (long long)result->seed);
}

// Reasons take time to give, so they are asked for only when the failed fight is played again.
static void tell_last_events(TestResult *result, ScriptOptions options) {
    options.host.seed = result->seed;
    options.auditor = "testing.chronicle";
    options.audits_decisions = true;
    Fault fault;
    Match *match = match_create(&(MatchOptions){.script = options, .test = result->test.name}, &fault);
    if (match && !match_run(match, &fault)) audit_report(match_script(match), &result->failure);
    match_destroy(match);
}

static void list_failed_seeds(TestResult *result) {
    Text *out = &result->failure;
    const int64_t *seeds = result->failed_seeds.items;
    int count = result->failed_seeds.count;
    text_format(out, "%d of %d seeds failed; this was seed %lld\n", count, result->test.seeds,
                (long long)result->seed);
    if (result->test.passes < 1 && result->has_mistake)
        text_add(out, "`passes` does not excuse an error in a brain or hook\n");
    else if (result->test.passes < 1)
        text_format(out, "with passes = %g, at most %d may fail\n", result->test.passes,
                    seeds_that_may_fail(&result->test));
    for (int first = 0, end = 0; first < count; first++) {
        while (end < count && seeds[end] - seeds[first] == end - first)
            end++;
        text_format(out, "%s%lld", first == 0 ? "failed seeds: " : ", ", (long long)seeds[first]);
        if (end - first <= LISTED_ONE_BY_ONE) continue;
        first = end - 1;
        text_format(out, " to %lld", (long long)seeds[first]);
    }
    text_add(out, "\n");
}

static void offer_commands(TestResult *result, const Settings *settings, const char *program) {
    Text *out = &result->failure;
    bool needs_all = result->has_failed_check;
    CommandLine line = {
        program, "test", result->file, result->test.name, needs_all ? result->test.seed : result->seed,
        settings};
    text_add(out, "to run it alone: ");
    command_line_write(&line, out);
    text_format(out, " --seeds %d\nto watch it: ", needs_all ? result->test.seeds : 1);
    line.command = "play";
    line.seed = result->seed;
    command_line_write(&line, out);
    // A script finds out on one tick what the tick before it has done.
    if (result->tick > 1) {
        text_add(out, "\nto stop just before: ");
        command_line_write(&line, out);
        text_format(out, " --pause-at %lld", (long long)result->tick - 1);
    }
    text_add(out, "\n");
}

void verdict_explain(TestResult *result, Preload *preload, ScriptOptions options, const char *program) {
    if (result->passed || !result->test.name) return;
    if (result->has_failed_check) blame_a_seed(result, preload, &options);
    if (result->tick >= 0) tell_last_events(result, options);
    if (result->test.seeds > 1 && !result->has_failed_check) list_failed_seeds(result);
    offer_commands(result, options.settings, program);
}

void verdict_free(TestResult *result) {
    drop_outcomes(result);
    memory_free(result->file);
    memory_free(result->test.name);
    LIST_FREE(result->failed_seeds);
    text_free(&result->printed);
    text_free(&result->failure);
    text_free(&result->usage);
}
