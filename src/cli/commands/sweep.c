#include <stdio.h>

#include "base/platform.h"
#include "cli/experiment.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "lab/runs/sweep.h"

// A sweep this long is worth a word about a likely typo before it ends.
static const double PATIENCE_SECONDS = 5;

typedef struct {
    Runner *runner;
    double warn_at; // 0 once it has looked
} Watch;

static void watch_progress(void *context, const char *activity, int done, int total) {
    Watch *watch = context;
    if (done > 0 && done < total && watch->warn_at > 0 && clock_seconds() > watch->warn_at) {
        watch->warn_at = 0;
        progress_hide();
        if (!experiment_all_matched(watch->runner))
            fputs("spar: going on, in case a later run has a use for it\n", stderr);
    }
    progress_show(NULL, activity, done, total);
}

// A shard's own statistics would only mislead, and a table on standard output should stand alone.
static bool report(const Invocation *invocation, const Sweep *sweep, const Summary *summary) {
    bool is_alone = sweep->file.is_stream;
    if (sweep->shards > 1 && !is_alone && !invocation->html && !(invocation->given & OPTION_JSON))
        printf("shard %d/%d: %d of the sweep's %d runs are in %s\n", sweep->shard + 1, sweep->shards,
               summary->total.runs, sweep->runs, sweep->path);
    else if (!is_alone || invocation->html)
        return experiment_report(invocation, summary);
    return true;
}

static int conclude(const Invocation *invocation, Sweep *sweep) {
    Summary summary = {0};
    summary_make(&summary, &sweep->results);
    Text shard = {0};
    text_format(&shard, "%d/%d", sweep->shard + 1, sweep->shards);
    if (sweep->shards > 1) strings_add(&summary.shards, shard.bytes);
    text_free(&shard);
    // A run that fails may never come to the definition that a setting is for.
    bool has_result = summary.total.failed < summary.total.runs;
    bool matched = !has_result || experiment_all_matched(sweep->runner);
    Fault fault;
    bool saved =
        !(sweep->file.keeps_old && has_result && matched) || sweep_file_drop_old(&sweep->file, &fault);
    if (!saved) output_fault(&fault);
    if (sweep->file.keeps_old)
        output_spares(sweep->path);
    else if (!matched && sweep->file.is_open)
        fprintf(stderr, "spar: %s holds the runs all the same; add --overwrite to the mended command\n",
                sweep->path);
    // Statistics of a value that has changed nothing would pass for a finding.
    bool failed = (matched && !report(invocation, sweep, &summary)) || summary.total.failed > 0 || !saved;
    experiment_warn(invocation, &summary);
    summary_free(&summary);
    return failed ? EXIT_FAILED : matched ? EXIT_OK : EXIT_USAGE;
}

// On another machine, a sweep that misses the project would quietly run spar's own robots.
static void say_project(const Project *project) {
    Text root = {0}, lua = {0};
    path_resolve(*project->root ? project->root : ".", &root);
    text_format(&lua, "%slua", project->root);
    if (path_info(lua.bytes).kind == PATH_FOLDER)
        fprintf(stderr, "project: %s\n", text_string(&root));
    else
        fprintf(stderr, "project: none, since there is no lua/ in %s or above it; using spar's own robots\n",
                text_string(&root));
    text_free(&root);
    text_free(&lua);
}

static int carry_out(const Invocation *invocation, Sweep *sweep) {
    Fault fault;
    if (!sweep_begin(sweep, &fault)) return output_fault(&fault);
    say_project(&sweep->runner->project);
    output_warn_of_wallless(&sweep->runner->files.sources);
    if (sweep->resumed > 0)
        fprintf(stderr, "resuming %s: %d runs are done, and %d to go\n", sweep->path, sweep->resumed,
                sweep->pending.count);
    // Each row is in the file already, so there is nothing to save.
    if (sweep->file.is_open)
        process_say_on_interrupt(
            sweep->overwrite ? "\nspar: stopped; the same command without --overwrite resumes the sweep\n"
                             : "\nspar: stopped; the same command resumes the sweep\n");
    return sweep_run(sweep, &fault) ? conclude(invocation, sweep) : output_fault(&fault);
}

static int sweep(Invocation *invocation) {
    if (!invocation->out && invocation->given & (OPTION_SHARD | OPTION_OVERWRITE))
        return experiment_refuse("--shard and --overwrite need --out FILE.csv");
    Runner runner;
    Watch watch = {&runner, clock_seconds() + PATIENCE_SECONDS};
    Lab lab = experiment_lab(invocation);
    lab.on_progress = watch_progress;
    lab.context = &watch;
    Sweep sweep = {.runner = &runner,
                   .variations = &invocation->variations,
                   .first_seed = invocation->seed,
                   .seeds = (int)invocation->seeds,
                   .shard = (int)invocation->shard - 1,
                   .shards = (int)invocation->shards,
                   .path = invocation->out,
                   .overwrite = (invocation->given & OPTION_OVERWRITE) != 0};
    Fault fault;
    int status = experiment_open(invocation, &lab, &runner, &fault) ? carry_out(invocation, &sweep)
                                                                    : output_fault(&fault);
    experiment_note_edits(&runner);
    sweep_free(&sweep);
    runner_free(&runner);
    return status;
}

const Command SWEEP_COMMAND = {
    .name = "sweep",
    .operands = "SCENARIO",
    .fewest = 1,
    .most = 1,
    .options = OPTION_VARY | OPTION_SEEDS | OPTION_OUT | OPTION_OVERWRITE | OPTION_SHARD | OPTION_HTML |
               OPTION_SECONDS | OPTION_JSON | OPTION_JOBS | OPTION_SEED | OPTION_SET,
    .summary = "Run many seeds for each combination of values, and print their statistics.",
    .example = "spar sweep matchup --seeds 200 --vary brute.body.health=100:200:25 --out health.csv",
    .seeds = 100,
    .run = sweep,
};
