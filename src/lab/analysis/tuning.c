#include "lab/analysis/tuning.h"

#include "base/spelling.h"
#include "script/catalogue.h"
#include "workbench/writeback.h"

// A share's is in points, and any other's is that part of its goal.
static const double USUAL_TOLERANCE = 0.05;
// A definition may be made in only some runs.
enum { PLACING_RUNS = 50 };
enum { ROUNDING_RUNS = 20 };

static const char *read_figure(const char *text, double *figure, bool *in_per_cent) {
    char *end = NULL;
    *figure = strtod(text, &end);
    if (end == text || !isfinite(*figure)) return NULL;
    end += strspn(end, " ");
    *in_per_cent = *end == '%';
    return end + *in_per_cent + strspn(end + *in_per_cent, " ");
}

bool target_read(Target *target, const char *text, Fault *fault) {
    const char *equals = strrchr(text, '=');
    const char *rest =
        equals && equals > text ? read_figure(equals + 1, &target->goal, &target->in_per_cent) : NULL;
    bool relative = false;
    // Both spellings of "plus or minus" are two bytes long.
    target->has_tolerance = rest && (string_starts_with(rest, "+-") || string_starts_with(rest, "\xc2\xb1"));
    if (target->has_tolerance) rest = read_figure(rest + 2, &target->tolerance, &relative);
    if (!rest || *rest || (target->has_tolerance && target->tolerance <= 0))
        return fault_set(
            fault, "", 0,
            "--target takes NAME=VALUE or NAME=VALUE+-TOLERANCE, as in red.wins=60%%+-3, not '%s'", text);
    target->measure.name = name_from(text);
    if (equals - text < NAME_SIZE) target->measure.name.text[equals - text] = '\0';
    if (target->in_per_cent) target->goal /= 100;
    if (target->in_per_cent || relative)
        target->tolerance *= target->in_per_cent ? 0.01 : fabs(target->goal) / 100;
    return true;
}

bool target_is_met(const Target *target) {
    return fabs(target->found.value - target->goal) <= target->tolerance * (1 + 1e-9);
}

static bool refuse_option(Fault *fault) {
    fault->in_command_line = true;
    return false;
}

static bool settle_tolerance(Target *target, Fault *fault) {
    const char *name = target->measure.name.text;
    bool is_share = measure_is_share(&target->measure);
    if (!target->has_tolerance)
        target->tolerance = USUAL_TOLERANCE * (is_share || target->in_per_cent ? 1 : fabs(target->goal));
    if (is_share && (target->goal < 0 || target->goal > 1 || target->tolerance >= 1))
        return fault_set(fault, "", 0,
                         "--target %s is a share, from 0%% to 100%%; write it as %s=60%% or %s=60%%+-3", name,
                         name, name);
    return target->tolerance > 0 ||
           fault_set(fault, "", 0, "--target %s=0 needs a tolerance, as in %s=0+-1", name, name);
}

static bool refuse_target(const Target *target, const Measures *measures, Fault *fault) {
    Spelling spelling = spelling_of(target->measure.name.text);
    Text known = {0};
    for (int i = 0; i < measures->count; i++) {
        spelling_offer(&spelling, measures->items[i].name.text);
        text_format(&known, "%s%s", i > 0 ? ", " : "", measures->items[i].name.text);
    }
    fault_set(fault, "", 0, "--target %s is nothing that these runs measure; %s %s%s", spelling.typed,
              spelling_is_close(&spelling) ? "did you mean" : "they have",
              spelling_is_close(&spelling) ? spelling.nearest : known.bytes,
              spelling_is_close(&spelling) ? "?" : "");
    text_free(&known);
    return false;
}

static const Measure *measure_named(const Measures *measures, const char *name) {
    for (int i = 0; i < measures->count; i++)
        if (strcmp(measures->items[i].name.text, name) == 0) return &measures->items[i];
    return NULL;
}

// As in seconds.p90. A metric that has that very name comes first.
static const Measure *find_measure(const Measures *measures, Target *target) {
    Name name = target->measure.name;
    const Measure *measure = measure_named(measures, name.text);
    char *dot = strrchr(name.text, '.'), *end = NULL;
    long percentile = dot && dot[1] == 'p' ? strtol(dot + 2, &end, 10) : 0;
    if (measure || percentile < 1 || percentile > 99 || *end) return measure;
    *dot = '\0';
    measure = measure_named(measures, name.text);
    target->quantile = (double)percentile / 100;
    return measure && !measure_is_share(measure) ? measure : NULL;
}

// Each batch has a table of its own, with its own numbers for teams and columns. A later one may lack a
// metric, or a team that has not won in it.
static bool find_measures(Tuning *tuning, Results *results, bool is_first) {
    Measures measures = {0};
    measures_list(results, &measures);
    bool found = true;
    for (int i = 0; found && i < tuning->targets.count; i++) {
        Target *target = &tuning->targets.items[i];
        const Measure *measure = find_measure(&measures, target);
        target->measure.index = measure ? measure->index : FIGURE_LIMIT + TEAM_LIMIT;
        target->measure.allied_column = measure ? measure->allied_column : -1;
        if (measure) target->measure.kind = measure->kind;
        if (is_first)
            found = measure ? settle_tolerance(target, tuning->fault)
                            : refuse_target(target, &measures, tuning->fault);
    }
    LIST_FREE(measures);
    return found || refuse_option(tuning->fault);
}

static void move_to(const Tuning *tuning, Runner *runner, const double at[AXIS_LIMIT]) {
    for (int axis = 0; axis < tuning->ranges->count; axis++) {
        const Variation *range = &tuning->ranges->items[axis];
        Text value = {0};
        variation_spell(range, floor(at[axis] * variation_steps(range) + 0.5), &value);
        runner_set_varied(runner, axis, value.bytes);
        text_free(&value);
    }
}

static int64_t prepare_sample(void *context, Runner *runner, int job) {
    const Tuning *tuning = context;
    move_to(tuning, runner, tuning->samples ? tuning->samples[job].at : tuning->best);
    return tuning->first_seed + job + (tuning->samples ? tuning->seeds + tuning->searched : 0);
}

static bool stop_at_failure(void *context, int job, Row *row) {
    (void)job;
    const Tuning *tuning = context;
    return row->ok ||
           fault_set(tuning->fault, "", 0, "a run failed, so the search has stopped\n%s\n  to reproduce: %s",
                     row->error.bytes, row->command.bytes);
}

static bool all_varied_have_matched(const Tuning *tuning) {
    const Settings *settings = &tuning->runner->settings;
    for (int i = settings->count - tuning->ranges->count; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        if (setting->matched) continue;
        fault_set(tuning->fault, "", 0, "--vary %s has matched nothing%s%s", setting->path,
                  *setting->hint ? ": " : "", setting->hint);
        return refuse_option(tuning->fault);
    }
    return true;
}

static bool run_batch(Tuning *tuning, const char *activity, int count, Results *results) {
    runner_run(tuning->runner, &(Batch){activity, count, tuning, prepare_sample, stop_at_failure}, results);
    return LIST_LAST(results->rows).ok && all_varied_have_matched(tuning) &&
           find_measures(tuning, results, tuning->searched == 0);
}

static void gather_values(const Target *target, const Results *results, Values *values) {
    for (int i = 0; i < results->rows.count; i++) {
        double value = measure_of(&target->measure, &results->rows.items[i]);
        if (!isnan(value)) LIST_PUSH(*values, value);
    }
}

// For a percentile, a run counts only by its side of the goal. The mean of these misses is 0 just when the
// right share is on each side, and the spread of the runs turns that share into the measure's own units.
static void note_misses(const Target *target, const Results *results, Sample *samples, int goal) {
    Values values = {0};
    if (target->quantile > 0) gather_values(target, results, &values);
    double spread = greater(quantile_slope(&values, target->quantile), target->tolerance);
    for (int i = 0; i < results->rows.count; i++) {
        double miss = measure_of(&target->measure, &results->rows.items[i]) - target->goal;
        if (target->quantile > 0 && !isnan(miss))
            miss = (target->quantile - clamp(0.5 - miss / target->tolerance, 0, 1)) * spread;
        samples[i].misses[goal] = miss / target->tolerance;
    }
    LIST_FREE(values);
}

static bool measure_samples(void *context, Sample *samples, int count) {
    Tuning *tuning = context;
    Results results = {0};
    Text activity = {0};
    text_format(&activity, "searching, after %d runs", tuning->searched);
    tuning->samples = samples;
    bool ran = run_batch(tuning, activity.bytes, count, &results);
    for (int goal = 0; ran && goal < tuning->targets.count; goal++)
        note_misses(&tuning->targets.items[goal], &results, samples, goal);
    tuning->searched += count;
    tuning->samples = NULL;
    text_free(&activity);
    results_free(&results);
    return ran;
}

// On the search's seeds, so that those of the confirmation stay fresh.
static int64_t prepare_rounding(void *context, Runner *runner, int job) {
    const Tuning *tuning = context;
    return prepare_sample(context, runner, job) + tuning->seeds;
}

// Moves there, unless that changes a fight.
static void move_if_alike(Tuning *tuning, int axis, double to) {
    const Batch batch = {"rounding", ROUNDING_RUNS, tuning, prepare_rounding, NULL};
    double from = tuning->best[axis];
    Results results = {0};
    runner_run(tuning->runner, &batch, &results);
    tuning->best[axis] = to;
    runner_run(tuning->runner, &batch, &results);
    for (const Row *row = results.rows.items; row < results.rows.items + ROUNDING_RUNS; row++)
        if (!row->ok || !row[ROUNDING_RUNS].ok || !rows_end_alike(row, row + ROUNDING_RUNS))
            tuning->best[axis] = from;
    results_free(&results);
}

// Only the script knows that a value is a count, so 2.37 becomes 2 if that gives the very same fights.
static void prefer_whole_number(Tuning *tuning, int axis) {
    const Variation *range = &tuning->ranges->items[axis];
    double steps = variation_steps(range), found = round(tuning->best[axis] * steps);
    double whole = floor(range->from + found * range->step + 1e-9), at = (whole - range->from) / range->step;
    bool is_another_step = at >= 0 && fabs(at - round(at)) < 1e-6 && round(at) != found;
    if (whole >= 1 && is_another_step) move_if_alike(tuning, axis, at / steps);
}

static bool confirm(Tuning *tuning) {
    Results *results = &tuning->confirming;
    bool ran = run_batch(tuning, "confirming", tuning->seeds, results);
    for (int goal = 0; ran && goal < tuning->targets.count; goal++) {
        Target *target = &tuning->targets.items[goal];
        Pool pool = {0};
        for (int i = 0; i < results->rows.count; i++)
            pool_add(&pool, results->rows.items[i].seed,
                     measure_of(&target->measure, &results->rows.items[i]));
        Values values = {0};
        gather_values(target, results, &values);
        target->runs = values.count;
        target->found = target->quantile > 0 ? estimate_quantile(&values, target->quantile, USUAL_RISK)
                                             : measure_estimate(&target->measure, &pool);
        LIST_FREE(values);
    }
    return ran;
}

bool tuning_run(Tuning *tuning, Fault *fault) {
    Search search = {.dimensions = tuning->ranges->count,
                     .goals = tuning->targets.count,
                     .effort = tuning->seeds,
                     .seed = tuning->first_seed,
                     .measure = measure_samples,
                     .context = tuning};
    for (int axis = 0; axis < search.dimensions; axis++)
        search.steps[axis] = variation_steps(&tuning->ranges->items[axis]);
    tuning->fault = fault;
    move_to(tuning, tuning->runner, tuning->best);
    if (!runner_probe(tuning->runner, tuning->first_seed, &tuning->scenario, fault) ||
        !search_run(&search, tuning->best))
        return false;
    for (int axis = 0; axis < search.dimensions; axis++)
        prefer_whole_number(tuning, axis);
    return confirm(tuning);
}

bool tuning_has_succeeded(const Tuning *tuning) {
    for (int i = 0; i < tuning->targets.count; i++)
        if (!target_is_met(&tuning->targets.items[i])) return false;
    return true;
}

// Fills in the edits that have no file yet, as far as this run has a use for them. Returns how many are left.
static int place_edits(Tuning *tuning, int64_t seed, ValueEdits *edits) {
    const Settings *settings = &tuning->runner->settings;
    MatchOptions options = runner_match_options(tuning->runner, seed);
    // Only then does a definition remember what its file gave, which is part of a number's key.
    options.script.watched = true;
    Fault fault;
    Match *match = match_create(&options, &fault);
    bool ran = match && match_run(match, &fault);
    int left = 0;
    for (int i = 0; i < edits->count; i++) {
        ValueEdit *edit = &edits->items[i];
        int setting = settings->count - edits->count + i;
        if (ran && !*edit->place.file &&
            catalogue_place_setting(match_script(match), setting, &edit->place, &fault)) {
            edit->value = strtod(settings->items[setting].value, NULL);
            edit->seed = seed;
            edit->tick = match_world(match)->tick;
        }
        left += !*edit->place.file;
    }
    match_destroy(match);
    return left;
}

bool tuning_write(Tuning *tuning, Text *report) {
    ValueEdits edits = {0};
    LIST_RESIZE(edits, tuning->ranges->count);
    int left = edits.count;
    for (int run = 0; left > 0 && run < PLACING_RUNS; run++)
        left = place_edits(tuning, tuning->first_seed + run, &edits);
    for (int i = 0; i < edits.count; i++)
        if (!*edits.items[i].place.file)
            text_format(report, "nothing is saved: with these values no run makes the definition of %s\n",
                        tuning->ranges->items[i].path.bytes);
    MatchOptions options = runner_match_options(tuning->runner, tuning->first_seed);
    bool saved = left == 0 && writeback_save(&options, &edits, report);
    LIST_FREE(edits);
    return saved;
}
