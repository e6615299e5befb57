#include "lab/runs/sweep.h"

#include "lab/results/results_csv.h"

#define OVERWRITE_ADVICE "give another --out, or --overwrite to replace it"

static int64_t prepare_run(const Sweep *sweep, Runner *runner, int run) {
    int combination = run / sweep->seeds;
    for (int axis = sweep->variations->count - 1; axis >= 0; axis--) {
        const StringList *values = &sweep->variations->items[axis].values;
        runner_set_varied(runner, axis, values->items[combination % values->count]);
        combination /= values->count;
    }
    return sweep->first_seed + run % sweep->seeds;
}

static bool count_runs(Sweep *sweep, Fault *fault) {
    double runs = sweep->seeds;
    for (int axis = 0; axis < sweep->variations->count; axis++)
        runs *= sweep->variations->items[axis].values.count;
    sweep->runs = (int)lesser(runs, RUN_LIMIT);
    if (runs <= RUN_LIMIT) return true;
    fault_set(fault, "", 0, "that is %.0f runs; the limit is %d", runs, RUN_LIMIT);
    fault->in_command_line = true;
    return false;
}

// A value that is refused spoils only its own rows, so the scenario is at fault only if it loads with none.
// Each word is tried, since it may name a module, and of numbers the first and the last.
static bool probe(Sweep *sweep, Fault *fault) {
    prepare_run(sweep, sweep->runner, 0);
    bool loads = runner_probe(sweep->runner, sweep->first_seed, &sweep->results.scenario, fault);
    for (int axis = 0; (loads || !fault->in_command_line) && axis < sweep->variations->count; axis++) {
        const StringList *values = &sweep->variations->items[axis].values;
        for (int i = 1; i < values->count; i++) {
            double number = 0;
            if (loads && string_to_number(values->items[i], &number) && i != values->count - 1) continue;
            Fault other;
            runner_set_varied(sweep->runner, axis, values->items[i]);
            loads |= runner_probe(sweep->runner, sweep->first_seed, &sweep->results.scenario, &other);
        }
        runner_set_varied(sweep->runner, axis, values->items[values->count / 2]);
    }
    return loads;
}

static void take_fingerprint(Sweep *sweep) {
    Runner *runner = sweep->runner;
    const MatchOptions *match = &runner->lab->match;
    uint64_t setup =
        hash_int(hash_string(0, sweep->results.scenario.text), match->has_length ? match->length : -1);
    for (int i = 0; i < runner->settings.count - runner->varied; i++)
        setup =
            hash_string(hash_string(setup, runner->settings.items[i].path), runner->settings.items[i].value);
    uint64_t plan = hash_int(hash_int(0, sweep->first_seed), sweep->seeds);
    for (int axis = 0; axis < sweep->variations->count; axis++) {
        const Variation *variation = &sweep->variations->items[axis];
        plan = hash_string(plan, variation->path.bytes);
        for (int i = 0; i < variation->values.count; i++)
            plan = hash_string(plan, variation->values.items[i]);
    }
    text_format(&sweep->fingerprint, "%08x-%08x-", (uint32_t)setup, (uint32_t)plan);
    run_files_describe_early(&runner->files, &runner->project, &sweep->fingerprint);
}

// Adds the late files that a run has read before, and that are no longer the same.
static void name_late_changes(const Row *old, const Row *new, Text *names) {
    for (LateFile file = {0}; row_next_late_file(old, &file);) {
        bool is_same = false, is_read = false;
        for (LateFile now = {0}; row_next_late_file(new, &now);) {
            is_read |= strcmp(now.path, file.path) == 0;
            is_same |= strcmp(now.path, file.path) == 0 && now.version == file.version;
        }
        if (is_read && !is_same) text_format(names, "%s%s", names->length > 0 ? ", " : "", file.path);
    }
}

// `again` is the row's run as it goes now, or NULL.
static bool refuse_changed_scripts(const Sweep *sweep, const Row *row, const Row *again, Fault *fault) {
    enum { MARKS_START = 3 * (FINGERPRINT_DIGITS + 1) };
    Text names = {0};
    if (again)
        name_late_changes(row, again, &names);
    else if (row->sweep.length > MARKS_START)
        run_files_name_changed(&sweep->runner->files, &sweep->runner->project, row->sweep.bytes + MARKS_START,
                               &names);
    fault_set(fault, sweep->path, 0,
              "the scripts have changed since this sweep began (%s), so it cannot resume; " OVERWRITE_ADVICE,
              names.length > 0 ? names.bytes : "spar's own, or one that is gone");
    text_free(&names);
    return false;
}

static bool rows_are_ours(const Sweep *sweep, Fault *fault) {
    const Results *results = &sweep->results;
    for (int i = 0; i < results->rows.count; i++) {
        const Row *row = &results->rows.items[i];
        if (!fingerprints_agree(&row->sweep, &sweep->fingerprint, FINGERPRINT_SETUP) ||
            !fingerprints_agree(&row->sweep, &sweep->fingerprint, FINGERPRINT_PLAN) ||
            row->runs != sweep->runs)
            return fault_set(fault, sweep->path, 0,
                             "it holds the results of another sweep; " OVERWRITE_ADVICE);
        if ((row->run - 1) % sweep->shards != sweep->shard)
            return fault_set(fault, sweep->path, 0, "it holds runs of another shard; " OVERWRITE_ADVICE);
        if (!text_equal(&row->sweep, &sweep->fingerprint))
            return refuse_changed_scripts(sweep, row, NULL, fault);
    }
    return true;
}

// Writing it again would lose whatever a spreadsheet has added. Only a torn last row may follow.
static bool is_as_written(const Sweep *sweep, const Text *bytes, Fault *fault) {
    Text table = {0};
    results_write(&sweep->results, &table);
    int whole = int_min(table.length, bytes->length);
    bool same = whole >= table.length - 1 && memcmp(table.bytes, bytes->bytes, (size_t)whole) == 0;
    bool has_more_lines = whole < bytes->length && bytes->bytes[bytes->length - 1] == '\n';
    text_free(&table);
    return (same && !has_more_lines) ||
           fault_set(fault, sweep->path, 0,
                     "it has been edited or saved by another program; " OVERWRITE_ADVICE);
}

static int64_t prepare_pending(void *context, Runner *runner, int job) {
    const Sweep *sweep = context;
    return prepare_run(sweep, runner, sweep->pending.items[job]);
}

// Runs differ in the modules that they load on the way. One of each kind is run again, which also finds a
// spar that fights differently.
static bool rows_reproduce(Sweep *sweep, Fault *fault) {
    Words kinds = {0};
    IntList samples = {0};
    for (int i = 0; i < sweep->results.rows.count; i++) {
        const Row *row = &sweep->results.rows.items[i];
        if (row_has_crashed(row) || words_add(&kinds, text_string(&row->scripts)) < samples.count) continue;
        LIST_PUSH(samples, i);
        LIST_PUSH(sweep->pending, row->run - 1);
    }
    Results again = {0};
    runner_run(sweep->runner, &(Batch){"checking", samples.count, sweep, prepare_pending, NULL}, &again);
    bool same = true;
    for (int i = 0; same && i < samples.count; i++) {
        const Row *old = &sweep->results.rows.items[samples.items[i]], *new = &again.rows.items[i];
        if (!text_equal(&old->scripts, &new->scripts))
            same = refuse_changed_scripts(sweep, old, new, fault);
        else if (!text_equal(&old->hash, &new->hash))
            same = fault_set(fault, sweep->path, old->line,
                             "this run now ends differently, so spar itself has changed; " OVERWRITE_ADVICE);
    }
    sweep->pending.count = 0;
    results_free(&again);
    words_free(&kinds);
    LIST_FREE(samples);
    return same;
}

static void clear_results(Sweep *sweep) {
    Name scenario = sweep->results.scenario;
    results_free(&sweep->results);
    sweep->results.scenario = scenario;
    for (int axis = 0; axis < sweep->variations->count; axis++)
        results_add_axis(&sweep->results, sweep->variations->items[axis].path.bytes);
}

// A file of nothing but errors need not stand in the way of the sweep that mends them.
static bool has_a_result(const Results *results) {
    for (int i = 0; i < results->rows.count; i++)
        if (results->rows.items[i].ok) return true;
    return false;
}

static bool resume(Sweep *sweep, const Text *bytes, Fault *fault) {
    StringList notes = {0};
    bool read = results_read(&sweep->results, sweep->path, bytes, &notes, fault);
    strings_free(&notes);
    if (!read)
        return fault_set(fault, sweep->path, 0,
                         "the file is there already, and holds no sweep to resume; " OVERWRITE_ADVICE);
    if (has_a_result(&sweep->results))
        return rows_are_ours(sweep, fault) && is_as_written(sweep, bytes, fault) &&
               rows_reproduce(sweep, fault);
    if (!is_as_written(sweep, bytes, fault)) return false;
    clear_results(sweep);
    return true;
}

// A run whose process was killed gets another try.
static void list_pending(Sweep *sweep) {
    Results *results = &sweep->results;
    Lookup done = {0};
    for (int i = 0; i < results->rows.count; i++) {
        Row *row = &results->rows.items[i];
        if (row_has_crashed(row) || ++*lookup_place(&done, hash_int(0, row->run - 1)) > 0)
            row_free(row);
        else
            results->rows.items[sweep->resumed++] = *row;
    }
    results->rows.count = sweep->resumed;
    for (int run = sweep->shard; run < sweep->runs; run += sweep->shards)
        if (lookup_find(&done, hash_int(0, run)) < 0) LIST_PUSH(sweep->pending, run);
    lookup_free(&done);
}

bool sweep_begin(Sweep *sweep, Fault *fault) {
    if (!count_runs(sweep, fault) || !probe(sweep, fault)) return false;
    take_fingerprint(sweep);
    sweep->file = (SweepFile){.path = sweep->path, .results = &sweep->results};
    Text bytes = {0};
    bool begun = sweep_file_open(&sweep->file, &bytes, fault);
    sweep->file.keeps_old = sweep->overwrite && bytes.length > 0;
    if (sweep->overwrite || bytes.length == 0)
        clear_results(sweep);
    else
        begun = begun && resume(sweep, &bytes, fault);
    text_free(&bytes);
    if (!begun) return false;
    sweep->results.knows_endings = sweep->results.knows_rounds = true;
    list_pending(sweep);
    return sweep_file_rewrite(&sweep->file, fault);
}

static bool uses_every_setting(const Runner *runner) {
    for (int i = 0; i < runner->settings.count; i++)
        if (!runner->settings.items[i].matched) return false;
    return true;
}

// Old results are worth more than those of a misspelt command.
static bool keep_row(void *context, int job, Row *row) {
    Sweep *sweep = context;
    row->run = sweep->pending.items[job] + 1;
    row->runs = sweep->runs;
    text_copy(&row->sweep, &sweep->fingerprint);
    bool replaces = sweep->file.keeps_old && row->ok && uses_every_setting(sweep->runner);
    sweep->failed = !(replaces ? sweep_file_drop_old : sweep_file_append)(&sweep->file, sweep->fault);
    return !sweep->failed;
}

bool sweep_run(Sweep *sweep, Fault *fault) {
    sweep->fault = fault;
    runner_run(sweep->runner, &(Batch){"sweeping", sweep->pending.count, sweep, prepare_pending, keep_row},
               &sweep->results);
    return !sweep->failed && sweep_file_finish(&sweep->file, fault);
}

void sweep_free(Sweep *sweep) {
    sweep_file_close(&sweep->file);
    results_free(&sweep->results);
    LIST_FREE(sweep->pending);
    text_free(&sweep->fingerprint);
}
