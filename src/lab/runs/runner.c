#include "lab/runs/runner.h"

#include <inttypes.h>

#include "base/escape.h"
#include "base/platform.h"
#include "lab/runs/command_line.h"
#include "lab/runs/timer.h"
#include "lab/runs/trial.h"

static const char CRASH[] = "spar: the process crashed or was killed during this run";

void runner_add_setting(Runner *runner, const char *path, const char *value) {
    LIST_PUSH(runner->settings,
              (Setting){.path = memory_copy_string(path), .value = memory_copy_string(value)});
}

void runner_add_varied(Runner *runner, const char *path) {
    runner_add_setting(runner, path, "");
    LIST_LAST(runner->settings).is_varied = true;
    runner->varied++;
}

static Setting *varied_setting(const Runner *runner, int axis) {
    return &runner->settings.items[runner->settings.count - runner->varied + axis];
}

void runner_set_varied(Runner *runner, int axis, const char *value) {
    Setting *setting = varied_setting(runner, axis);
    memory_free(setting->value);
    setting->value = memory_copy_string(value);
}

void runner_free(Runner *runner) {
    for (int i = 0; i < runner->settings.count; i++) {
        memory_free(runner->settings.items[i].path);
        memory_free(runner->settings.items[i].value);
    }
    LIST_FREE(runner->settings);
    run_files_free(&runner->files);
    text_free(&runner->scenario);
    text_free(&runner->folder);
}

MatchOptions runner_match_options(Runner *runner, int64_t seed) {
    MatchOptions options = runner->lab->match;
    options.script.host = (Host){.project = &runner->project,
                                 .sources = &runner->files.sources,
                                 .watchdog = options.script.host.watchdog,
                                 .seed = seed};
    options.script.settings = &runner->settings;
    return options;
}

void runner_command(const Runner *runner, const char *command, int64_t seed, Tick pause_at, Text *out) {
    const char *program = runner->lab->program;
    bool is_elsewhere = runner->folder.length > 0;
    Text in_full = {0}, line = {0};
    if (is_elsewhere && strchr(program, '/') && path_resolve(program, &in_full)) program = in_full.bytes;
    command_line_write(
        &(CommandLine){program, command, runner->scenario.bytes, NULL, seed, &runner->settings}, &line);
    if (runner->lab->match.has_length)
        text_format(&line, " --seconds %.14g", seconds_from_ticks(runner->lab->match.length));
    if (pause_at > 0) text_format(&line, " --pause-at %lld", (long long)pause_at);
    if (is_elsewhere)
        shell_run_in(out, runner->folder.bytes, line.bytes);
    else
        text_add(out, line.bytes);
    text_free(&in_full);
    text_free(&line);
}

bool runner_probe(Runner *runner, int64_t seed, Name *name, Fault *fault) {
    MatchOptions options = runner_match_options(runner, seed);
    Match *match = match_create(&options, fault);
    if (!match) return false;
    *name = match_stage(match)->name;
    bool loads = match_step(match, fault) != MATCH_FAILED || !fault->in_command_line;
    match_destroy(match);
    runner->files.early = runner->files.sources.all.count;
    return loads;
}

typedef struct {
    Runner *runner;
    const Batch *batch;
    Results *results;
    int first, next;         // the job that the present workers began with, and the next to be collected
    bool cancelled, stopped; // the first ends these workers, and the second the batch too
    Preload preload;
} Running;

// For a worker that is a thread.
typedef struct {
    Running running;
    Runner runner;
    Lab lab;
    Watchdog watchdog;
} Copy;

static void *copy_running(const void *context) {
    const Running *running = context;
    const Runner *runner = running->runner;
    Copy *copy = memory_new(sizeof *copy);
    copy->running = (Running){.runner = &copy->runner, .batch = running->batch, .first = running->first};
    copy->runner = (Runner){.lab = &copy->lab,
                            .project = runner->project,
                            .varied = runner->varied,
                            .is_playtest = runner->is_playtest};
    copy->lab = *runner->lab;
    copy->lab.match.script.host.watchdog = &copy->watchdog;
    run_files_copy(&copy->runner.files, &runner->files);
    for (int i = 0; i < runner->settings.count; i++) {
        runner_add_setting(&copy->runner, runner->settings.items[i].path, runner->settings.items[i].value);
        LIST_LAST(copy->runner.settings).is_varied = runner->settings.items[i].is_varied;
        LIST_LAST(copy->runner.settings).is_late = runner->settings.items[i].is_late;
    }
    return copy;
}

static void drop_copy(void *context) {
    Copy *copy = context;
    preload_free(&copy->running.preload);
    runner_free(&copy->runner);
    memory_free(copy);
}

// Ctrl-C reaches the workers too. It is their parent's to answer, who would otherwise record a crash.
static void begin_worker(void *context) {
    const Running *running = context;
    process_become_worker();
    timer_start(running->runner->lab->match.script.host.watchdog);
}

static void run_job(void *context, int job, Text *packed) {
    Running *running = context;
    int64_t seed = running->batch->prepare(running->batch->context, running->runner, running->first + job);
    Trial trial = {0};
    trial_run(&trial, &running->preload, runner_match_options(running->runner, seed),
              running->runner->is_playtest ? TRIAL_FINDINGS : TRIAL_BEHAVIOUR);
    run_files_take_fingerprint(&running->runner->files, &running->runner->project, &trial.scripts);
    run_files_pack_news(&running->runner->files, &trial.files);
    trial_pack(&trial, packed);
    trial_free(&trial);
}

// Returns false if the table has no room for a column or team of it.
static bool copy_figures(Results *results, const Trial *trial, Row *row) {
    const Outcome *outcome = &trial->outcome;
    for (int i = 0; i < outcome->metrics.count; i++) {
        int column = results_metric_column(results, outcome->metrics.items[i].name.text);
        if (column < 0) return false;
        row_set_figure(row, column, outcome->metrics.items[i].value);
    }
    for (int at = 0; at < trial->observed.length; at += (int)sizeof(Observation)) {
        Observation seen;
        memcpy(&seen, trial->observed.bytes + at, sizeof seen);
        int column = results_observed_column(results, &seen);
        if (column < 0) return false;
        row_set_figure(row, column, (double)seen.count);
    }
    return !*outcome->winner.text || (row->winner = results_team(results, outcome->winner.text)) >= 0;
}

static void fill_row(Results *results, const Trial *trial, Row *row) {
    text_copy(&row->scripts, &trial->scripts);
    text_copy(&row->error, &trial->headline);
    text_copy(&row->findings, &trial->findings.bytes);
    row->ok = trial->passed && copy_figures(results, trial, row);
    if (row->ok) {
        row->knows_ending = true;
        row->timed_out = trial->outcome.timed_out;
        row->ticks = trial->outcome.ticks;
        escape_utf8(&row->rounds, text_string(&trial->rounds));
        escape_utf8(&row->harm, text_string(&trial->harm));
        text_format(&row->hash, "%016" PRIx64, trial->outcome.hash);
    } else if (trial->passed) {
        row->figures.count = 0;
        text_format(&row->error, "spar: a sweep holds up to %d metrics and counts, and %d teams",
                    FIGURE_LIMIT, TEAM_LIMIT);
    }
}

// `trial` is NULL if the job crashed.
static void add_row(Running *running, const Trial *trial) {
    Runner *runner = running->runner;
    const Batch *batch = running->batch;
    const Host *host = &runner->lab->match.script.host;
    int job = running->next++;
    Row row = {.seed = batch->prepare(batch->context, runner, job), .winner = NO_TEAM};
    for (int axis = 0; axis < runner->varied; axis++)
        row.levels[axis] =
            axis_level(&running->results->axes.items[axis], varied_setting(runner, axis)->value);
    runner_command(runner, "run", row.seed, 0, &row.command);
    if (trial) {
        trial_update_settings(trial, &runner->settings);
        text_add_new_lines(&runner->files.sources.notes, text_string(&trial->notes));
        runner->reads_input |= trial->reads_input;
        fill_row(running->results, trial, &row);
    } else {
        text_add(&row.error, CRASH);
    }
    if (host->print && trial && trial->printed.length > 0)
        host->print(host->context, trial->printed.bytes, (size_t)trial->printed.length);
    LIST_PUSH(running->results->rows, row);
    running->stopped =
        batch->on_row && !batch->on_row(batch->context, job, &LIST_LAST(running->results->rows));
    if (runner->lab->on_progress)
        runner->lab->on_progress(runner->lab->context, batch->activity, job + 1,
                                 running->stopped ? job + 1 : batch->count);
}

// A worker that has read an edited file is replaced by a new one, which inherits the first version.
static void collect_job(void *context, int job, const Text *packed) {
    (void)job;
    Running *running = context;
    Trial trial = {0};
    if (packed) trial_unpack(&trial, packed);
    bool is_sound = run_files_take_news(&running->runner->files, &trial.files);
    if (is_sound) add_row(running, packed ? &trial : NULL);
    running->cancelled = !is_sound || running->stopped;
    trial_free(&trial);
}

void runner_run(Runner *runner, const Batch *batch, Results *results) {
    Running running = {.runner = runner, .batch = batch, .results = results};
    for (int axis = results->axes.count; axis < runner->varied; axis++)
        results_add_axis(results, varied_setting(runner, axis)->path);
    if (runner->lab->on_progress)
        runner->lab->on_progress(runner->lab->context, batch->activity, 0, batch->count);
    Text so_far = {0};
    run_files_take_fingerprint(&runner->files, &runner->project, &so_far);
    text_free(&so_far);
    runner->files.shared = runner->files.sources.all.count;
    for (; running.next < batch->count && !running.stopped; running.first = running.next) {
        running.cancelled = false;
        workers_run(&(Jobs){.count = batch->count - running.first,
                            .processes = runner->lab->processes,
                            .context = &running,
                            .run = run_job,
                            .collect = collect_job,
                            .begin = begin_worker,
                            .copy = copy_running,
                            .drop = drop_copy,
                            .isolated = true,
                            .cancelled = &running.cancelled});
        preload_free(&running.preload);
    }
}

bool row_has_crashed(const Row *row) {
    return strcmp(text_string(&row->error), CRASH) == 0;
}
