#include "lab/runs/runner.h"

#include <inttypes.h>

#include "base/escape.h"
#include "base/platform.h"
#include "lab/runs/command_line.h"
#include "lab/runs/trial.h"

static const char CRASH[] = "spar: the process crashed or was killed during this run";

void rig_add_setting(Rig *rig, const char *path, const char *value) {
    LIST_PUSH(rig->settings, (Setting){.path = memory_copy_string(path), .value = memory_copy_string(value)});
}

void rig_add_varied(Rig *rig, const char *path) {
    rig_add_setting(rig, path, "");
    LIST_LAST(rig->settings).is_varied = true;
    rig->varied++;
}

static Setting *varied_setting(const Rig *rig, int axis) {
    return &rig->settings.items[rig->settings.count - rig->varied + axis];
}

void rig_set_varied(Rig *rig, int axis, const char *value) {
    Setting *setting = varied_setting(rig, axis);
    free(setting->value);
    setting->value = memory_copy_string(value);
}

void rig_free(Rig *rig) {
    for (int i = 0; i < rig->settings.count; i++) {
        free(rig->settings.items[i].path);
        free(rig->settings.items[i].value);
    }
    LIST_FREE(rig->settings);
    LIST_FREE(rig->fingerprints);
    sources_free(&rig->sources);
    text_free(&rig->scenario);
    text_free(&rig->folder);
}

MatchOptions rig_match_options(Rig *rig, int64_t seed) {
    MatchOptions options = rig->lab->match;
    options.script.host = (Host){.project = &rig->project,
                                 .sources = &rig->sources,
                                 .watchdog = options.script.host.watchdog,
                                 .seed = seed};
    options.script.settings = &rig->settings;
    return options;
}

void rig_command(const Rig *rig, const char *command, int64_t seed, Tick pause_at, Text *out) {
    const char *program = rig->lab->program;
    Text in_full = {0};
    if (rig->folder.length > 0) {
        text_add(out, "(cd ");
        escape_shell(out, rig->folder.bytes);
        text_add(out, " && ");
        if (strchr(program, '/') && path_resolve(program, &in_full)) program = in_full.bytes;
    }
    command_line_write(&(CommandLine){program, command, rig->scenario.bytes, NULL, seed, &rig->settings},
                       out);
    if (rig->lab->match.has_length)
        text_format(out, " --seconds %.14g", seconds_from_ticks(rig->lab->match.length));
    if (pause_at > 0) text_format(out, " --pause-at %lld", (long long)pause_at);
    if (rig->folder.length > 0) text_add(out, ")");
    text_free(&in_full);
}

bool rig_probe(Rig *rig, int64_t seed, Name *name, Fault *fault) {
    MatchOptions options = rig_match_options(rig, seed);
    Match *match = match_create(&options, fault);
    if (!match) return false;
    *name = match_stage(match)->name;
    bool loads = match_step(match, fault) != MATCH_FAILED || !fault->in_command_line;
    match_destroy(match);
    return loads;
}

static uint64_t fingerprint_source(const Source *source) {
    const char *slash = strrchr(source->path, '/');
    uint64_t hash = hash_string(0, slash ? slash + 1 : source->path);
    for (int at = 0; at < source->bytes.length; at += (int)strlen(source->bytes.bytes + at) + 1)
        hash = hash_string(hash, source->bytes.bytes + at);
    return hash;
}

// A map that was built for an earlier run does not ask for its tilesets again.
static bool is_part_of_asked_map(const Sources *sources, const Source *source) {
    for (int i = 0; i < sources->maps.count; i++) {
        const BuiltMap *built = &sources->maps.items[i];
        for (int input = 1; built->inputs.items[0]->asked && input < built->inputs.count; input++)
            if (built->inputs.items[input] == source) return true;
    }
    return false;
}

uint64_t rig_fingerprint(Rig *rig) {
    const Sources *sources = &rig->sources;
    uint64_t sum = 0;
    for (int i = 0; i < sources->all.count; i++) {
        const Source *source = sources->all.items[i];
        if (i == rig->fingerprints.count)
            LIST_PUSH(rig->fingerprints, source->error ? 0 : fingerprint_source(source));
        if (source->asked || is_part_of_asked_map(sources, source)) sum += rig->fingerprints.items[i];
    }
    for (int i = 0; i < sources->all.count; i++)
        sources->all.items[i]->asked = false;
    return sum;
}

typedef struct {
    Rig *rig;
    const Batch *batch;
    Results *results;
    bool cancelled;
} Running;

static void run_job(void *context, int job, Text *packed) {
    const Running *running = context;
    int64_t seed = running->batch->prepare(running->batch->context, running->rig, job);
    Trial trial = {0};
    trial_run(&trial, rig_match_options(running->rig, seed), TRIAL_BEHAVIOUR);
    trial.scripts = rig_fingerprint(running->rig);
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
    text_format(&row->scripts, "x%016" PRIx64, trial->scripts);
    text_copy(&row->error, &trial->headline);
    row->ok = trial->passed && copy_figures(results, trial, row);
    if (row->ok) {
        row->ticks = trial->outcome.ticks;
        text_format(&row->hash, "%016" PRIx64, trial->outcome.hash);
    } else if (trial->passed) {
        row->figures.count = 0;
        text_format(&row->error, "spar: a sweep holds up to %d metrics and counts, and %d teams",
                    FIGURE_LIMIT, TEAM_LIMIT);
    }
}

static void collect_job(void *context, int job, const Text *packed) {
    Running *running = context;
    Rig *rig = running->rig;
    const Batch *batch = running->batch;
    const Host *host = &rig->lab->match.script.host;
    Row row = {.seed = batch->prepare(batch->context, rig, job), .winner = NO_TEAM};
    for (int axis = 0; axis < rig->varied; axis++)
        row.levels[axis] = axis_level(&running->results->axes.items[axis], varied_setting(rig, axis)->value);
    rig_command(rig, "run", row.seed, 0, &row.command);
    Trial trial = {0};
    if (packed) {
        trial_unpack(&trial, packed);
        trial_update_settings(&trial, &rig->settings);
        fill_row(running->results, &trial, &row);
    } else {
        text_add(&row.error, CRASH);
    }
    if (host->print && trial.printed.length > 0)
        host->print(host->context, trial.printed.bytes, (size_t)trial.printed.length);
    trial_free(&trial);
    LIST_PUSH(running->results->rows, row);
    running->cancelled =
        batch->on_row && !batch->on_row(batch->context, job, &LIST_LAST(running->results->rows));
    if (rig->lab->on_progress)
        rig->lab->on_progress(rig->lab->context, batch->activity, job + 1,
                              running->cancelled ? job + 1 : batch->count);
}

void rig_run(Rig *rig, const Batch *batch, Results *results) {
    Running running = {rig, batch, results, false};
    for (int axis = results->axes.count; axis < rig->varied; axis++)
        results_add_axis(results, varied_setting(rig, axis)->path);
    if (rig->lab->on_progress) rig->lab->on_progress(rig->lab->context, batch->activity, 0, batch->count);
    rig_fingerprint(rig);
    workers_run(&(Jobs){.count = batch->count,
                        .processes = rig->lab->processes,
                        .context = &running,
                        .run = run_job,
                        .collect = collect_job,
                        .on_fork = rig->lab->on_fork,
                        .isolated = true,
                        .cancelled = &running.cancelled});
}

bool row_has_crashed(const Row *row) {
    return strcmp(text_string(&row->error), CRASH) == 0;
}
