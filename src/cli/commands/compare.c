#include "cli/before_after.h"
#include "cli/experiment.h"
#include "cli/output.h"
#include "lab/reports/reports.h"

static int64_t seed_of_job(void *invocation, Runner *runner, int job) {
    (void)runner;
    return ((const Invocation *)invocation)->seed + job;
}

static void add_basis(Data *data, const Invocation *invocation, const Comparison *comparison,
                      const Results *results) {
    Conditions conditions = output_conditions(invocation);
    Results halves[2] = {*results, *results};
    Summary versions[2] = {{0}};
    halves[1].rows.items += comparison->seeds;
    for (int i = 0; i < 2; i++) {
        halves[i].rows.count = comparison->seeds;
        summary_make(&versions[i], &halves[i]);
    }
    report_comparison_basis(data, comparison, versions, &conditions);
    for (int i = 0; i < 2; i++)
        summary_free(&versions[i]);
    conditions_free(&conditions);
}

static bool print_comparison(const Invocation *invocation, Runner runners[2], const Results *results) {
    int seeds = (int)invocation->seeds;
    const Row *before = results->rows.items, *after = before + seeds;
    Comparison comparison;
    Divergence divergence = {0};
    Data result = {0};
    comparison_make(&comparison, results, before, after, seeds, USUAL_RISK);
    divergence_find(&divergence, runners, before, after, seeds);
    add_basis(&result, invocation, &comparison, results);
    report_comparison(&result, &comparison, &divergence, runners);
    data_string(&result, "scenario", results->scenario.text);
    data_strings(&result, "before", &invocation->before);
    data_strings(&result, "after", &invocation->after);
    divergence_free(&divergence);
    LIST_FREE(comparison.differences);
    return output_report(invocation, "comparison_text", &result, stdout);
}

// A --set is for both versions, and one of them may lack its definition.
static bool all_matched(const Invocation *invocation, Runner runners[2]) {
    for (int i = 0; i < invocation->settings.count; i++) {
        runners[0].settings.items[i].matched |= runners[1].settings.items[i].matched;
        runners[1].settings.items[i].matched = true;
    }
    bool before = experiment_all_matched(&runners[0]);
    return experiment_all_matched(&runners[1]) && before;
}

static int run_both(Invocation *invocation, Runner runners[2], Results *results) {
    static const char *const ACTIVITIES[] = {"before (1 of 2)", "after (2 of 2)"};
    Fault fault;
    for (int i = 0; i < 2; i++)
        if (!runner_probe(&runners[i], invocation->seed, &results->scenario, &fault))
            return output_fault(&fault);
    for (int i = 0; i < 2; i++)
        runner_run(&runners[i],
                   &(Batch){ACTIVITIES[i], (int)invocation->seeds, invocation, seed_of_job, NULL}, results);
    Summary summary = {0};
    summary_make(&summary, results);
    int status = summary.total.failed > 0           ? EXIT_FAILED
                 : all_matched(invocation, runners) ? EXIT_OK
                                                    : EXIT_USAGE;
    if (status != EXIT_USAGE && !print_comparison(invocation, runners, results)) status = EXIT_FAILED;
    strings_free(&summary.notes);
    experiment_warn(invocation, &summary);
    summary_free(&summary);
    return status;
}

static int compare(Invocation *invocation) {
    if (!(invocation->given & (OPTION_BEFORE | OPTION_AFTER)))
        return experiment_refuse(
            "compare needs --before or --after, as in: spar compare matchup --before HEAD");
    Lab lab = experiment_lab(invocation);
    Runner runners[2] = {{0}};
    Results results = {0};
    Fault fault;
    bool opened = before_after_open(invocation, &invocation->before, &lab, &runners[0], &fault) &&
                  before_after_open(invocation, &invocation->after, &lab, &runners[1], &fault);
    int status = opened ? run_both(invocation, runners, &results) : output_fault(&fault);
    results_free(&results);
    for (int i = 0; i < 2; i++) {
        experiment_note_edits(&runners[i]);
        runner_free(&runners[i]);
    }
    return status;
}

const Command COMPARE_COMMAND = {
    .name = "compare",
    .operands = "SCENARIO",
    .fewest = 1,
    .most = 1,
    .options = OPTION_BEFORE | OPTION_AFTER | OPTION_SEEDS | OPTION_SECONDS | OPTION_JSON | OPTION_JOBS |
               OPTION_SEED | OPTION_SET,
    .summary = "Run two versions on the same seeds, and tell real differences from noise.",
    .example = "spar compare matchup --before HEAD --after brute.personality.cunning=0.9",
    .seeds = 500,
    .run = compare,
};
