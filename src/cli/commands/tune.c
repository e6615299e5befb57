#include <stdio.h>

#include "cli/experiment.h"
#include "cli/output.h"
#include "lab/reports/reports.h"

static bool read_targets(const StringList *texts, Tuning *tuning, Fault *fault) {
    if (texts->count > GOAL_LIMIT)
        return fault_set(fault, "", 0, "--target can be given up to %d times", GOAL_LIMIT);
    for (int i = 0; i < texts->count; i++) {
        Target target = {0};
        if (!target_read(&target, texts->items[i], fault)) return false;
        for (int other = 0; other < i; other++)
            if (strcmp(tuning->targets.items[other].measure.name.text, target.measure.name.text) == 0)
                return fault_set(fault, "", 0, "--target %s is given twice", target.measure.name.text);
        LIST_PUSH(tuning->targets, target);
    }
    return true;
}

static int conclude(const Invocation *invocation, Tuning *tuning) {
    bool met = tuning_has_succeeded(tuning), writes = (invocation->given & OPTION_WRITE) != 0;
    Text saving = {0};
    Data result = {0};
    bool written = met && writes && tuning_write(tuning, &saving);
    if (writes && !met) text_add(&saving, "nothing is saved, since a target is missed\n");
    if (written && invocation->settings.count > 0)
        text_add(&saving,
                 "only the --vary values are saved: go on giving --set, or the fights will differ\n");
    Conditions conditions = output_conditions(invocation);
    report_tuning(&result, tuning, &conditions, written);
    conditions_free(&conditions);
    bool printed = output_report(invocation, "tuning_text", &result, stdout);
    fflush(stdout);
    fputs(text_string(&saving), written && !(invocation->given & OPTION_JSON) ? stdout : stderr);
    text_free(&saving);
    return printed && met && written == writes ? EXIT_OK : EXIT_FAILED;
}

static int tune(Invocation *invocation) {
    if (invocation->variations.count == 0 || invocation->targets.count == 0)
        return experiment_refuse(
            "tune needs --vary PATH=FROM:TO and --target NAME=VALUE; spar tune --help has an example");
    Lab lab = experiment_lab(invocation);
    Runner runner = {0};
    Tuning tuning = {.runner = &runner,
                     .ranges = &invocation->variations,
                     .first_seed = invocation->seed,
                     .seeds = (int)invocation->seeds};
    Fault fault;
    int status = EXIT_USAGE;
    if (!read_targets(&invocation->targets, &tuning, &fault))
        output_fault(&fault);
    else if (!experiment_open(invocation, &lab, &runner, &fault) || !tuning_run(&tuning, &fault))
        status = output_fault(&fault);
    else if (experiment_all_matched(&runner))
        status = conclude(invocation, &tuning);
    LIST_FREE(tuning.targets);
    results_free(&tuning.confirming);
    experiment_note_edits(&runner);
    runner_free(&runner);
    return status;
}

const Command TUNE_COMMAND = {
    .name = "tune",
    .operands = "SCENARIO",
    .fewest = 1,
    .most = 1,
    .options = OPTION_VARY_RANGE | OPTION_TARGET | OPTION_WRITE | OPTION_SEEDS | OPTION_SECONDS |
               OPTION_JSON | OPTION_JOBS | OPTION_SEED | OPTION_SET,
    .summary = "Search for values that reach targets, and confirm them on fresh seeds.",
    .example = "spar tune matchup --vary brute.body.health=50:300 --target red.wins=60%",
    .seeds = 2000,
    .run = tune,
};
