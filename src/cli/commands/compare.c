#include "base/escape.h"
#include "cli/before_after.h"
#include "cli/experiment.h"
#include "cli/output.h"
#include "lab/analysis/comparison.h"
#include "lab/analysis/divergence.h"

static int64_t seed_of_job(void *invocation, Rig *rig, int job) {
    (void)rig;
    return ((const Invocation *)invocation)->seed + job;
}

static void describe_version(const char *side, const StringList *parts, Text *out) {
    text_format(out, "  %s", side);
    for (int i = 0; i < parts->count; i++) {
        text_add(out, " ");
        escape_plain(out, parts->items[i]);
    }
    text_add(out, parts->count == 0 ? " the files as they are\n" : "\n");
}

static void print_comparison(const Invocation *invocation, Rig rigs[2], const Results *results) {
    int seeds = (int)invocation->seeds;
    const Row *before = results->rows.items, *after = before + seeds;
    Comparison comparison;
    Divergence divergence = {0};
    Text text = {0};
    comparison_make(&comparison, results, before, after, seeds);
    divergence_find(&divergence, rigs, before, after, seeds);
    if (invocation->given & OPTION_JSON) {
        text_add(&text, "{");
        comparison_json_members(&comparison, &text);
        text_add(&text, ",\"first_difference\":");
        divergence_json(&divergence, rigs, &text);
        text_add(&text, "}\n");
    } else {
        text_format(&text,
                    "%s, on the same %d seeds; the intervals in brackets all hold at once 95%% of the time\n",
                    results->scenario.text, seeds);
        describe_version("before:", &invocation->before, &text);
        describe_version("after: ", &invocation->after, &text);
        text_add(&text, "\n");
        comparison_text(&comparison, &text);
        divergence_text(&divergence, rigs, &text);
    }
    output_text(&text);
    divergence_free(&divergence);
    LIST_FREE(comparison.differences);
}

// A --set is for both versions, and one of them may lack its definition.
static bool all_matched(const Invocation *invocation, Rig rigs[2]) {
    for (int i = 0; i < invocation->settings.count; i++) {
        rigs[0].settings.items[i].matched |= rigs[1].settings.items[i].matched;
        rigs[1].settings.items[i].matched = true;
    }
    bool before = experiment_all_matched(&rigs[0]);
    return experiment_all_matched(&rigs[1]) && before;
}

static int run_both(Invocation *invocation, Rig rigs[2], Results *results) {
    static const char *const ACTIVITIES[] = {"before (1 of 2)", "after (2 of 2)"};
    Fault fault;
    for (int i = 0; i < 2; i++)
        if (!rig_probe(&rigs[i], invocation->seed, &results->scenario, &fault)) return output_fault(&fault);
    for (int i = 0; i < 2; i++)
        rig_run(&rigs[i], &(Batch){ACTIVITIES[i], (int)invocation->seeds, invocation, seed_of_job, NULL},
                results);
    Digest digest = {0};
    digest_make(&digest, results);
    int status = digest.total.failed > 0 ? EXIT_FAILED : all_matched(invocation, rigs) ? EXIT_OK : EXIT_USAGE;
    if (status != EXIT_USAGE) print_comparison(invocation, rigs, results);
    strings_free(&digest.notes);
    experiment_warn(&digest);
    digest_free(&digest);
    return status;
}

static int compare(Invocation *invocation) {
    if (!(invocation->given & (OPTION_BEFORE | OPTION_AFTER)))
        return experiment_refuse(
            "compare needs --before or --after, as in: spar compare matchup --before HEAD");
    Lab lab = experiment_lab(invocation);
    Rig rigs[2] = {{0}};
    Results results = {0};
    Fault fault;
    bool opened = version_open(invocation, &invocation->before, &lab, &rigs[0], &fault) &&
                  version_open(invocation, &invocation->after, &lab, &rigs[1], &fault);
    int status = opened ? run_both(invocation, rigs, &results) : output_fault(&fault);
    results_free(&results);
    rig_free(&rigs[0]);
    rig_free(&rigs[1]);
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
