#include "lab/analysis/reckoning.h"

#include "lab/analysis/stats.h"
#include "lab/results/results_csv.h"

static const int LOOKS[] = {1, 3, 6, 12, 25, 50, 100, 200, 400, 800, ODDS_SEEDS};
// If this many have all failed, the rest would only say the same.
enum { HOPELESS_SEEDS = 12 };

typedef struct {
    Lab lab;
    Runner runner;
    LIST(Row) rows;
    int files_told;
} Side;

typedef struct {
    const Lab *lab;
    const OddsListener *listener;
    Results results; // the teams and the columns; each row is moved to its side
    Side sides[SIDES];
    int count, running; // of the sides
    int first_seed;     // of the batch
    int recalled;       // runs that an earlier call has fought
    const Fault *fault_before;
    bool has_result;
} Reckoning;

static int next_look(int seeds) {
    int look = 0;
    while (look < COUNT_OF(LOOKS) - 1 && LOOKS[look] <= seeds)
        look++;
    return LOOKS[look];
}

// Whoever watches sees every look, and would take any one that says "higher" at its word.
static double risk_of_look(int seeds) {
    return USUAL_RISK / 2 / (seeds == ODDS_SEEDS ? 1 : COUNT_OF(LOOKS) - 1);
}

static Results first_runs(const Reckoning *reckoning, int side, int count) {
    Results runs = reckoning->results;
    runs.rows.items = reckoning->sides[side].rows.items;
    runs.rows.count = count;
    return runs;
}

static void tell_files(const Reckoning *reckoning, Side *side) {
    const Sources *sources = &side->runner.files.sources;
    for (; side->files_told < sources->all.count; side->files_told++) {
        const Source *file = sources->all.items[side->files_told];
        if (edition_wants_file(&side->runner.project, file->path))
            reckoning->listener->on_file(reckoning->listener->context, file);
    }
}

static void tell_runs(const Reckoning *reckoning, int side) {
    Results runs = first_runs(reckoning, side, reckoning->sides[side].rows.count);
    Text table = {0};
    results_write(&runs, &table);
    reckoning->listener->on_runs(reckoning->listener->context, side, &table);
    text_free(&table);
}

static void tell_progress(const Reckoning *reckoning) {
    int done = -reckoning->recalled;
    for (int side = 0; side < reckoning->count; side++)
        done += reckoning->sides[side].rows.count;
    reckoning->lab->on_progress(reckoning->lab->context, "fighting", done,
                                reckoning->count * ODDS_SEEDS - reckoning->recalled);
}

static void take_look(const Reckoning *reckoning, int seeds) {
    const Settings *settings = &reckoning->sides[SIDE_NOW].runner.settings;
    Look look = {.sides = reckoning->count,
                 .seeds = seeds,
                 .risk = risk_of_look(seeds),
                 .needs_player = settings->count > 0 && LIST_LAST(*settings).matched,
                 .reads_input = reckoning->sides[SIDE_NOW].runner.reads_input,
                 .fault_before = reckoning->fault_before};
    for (int side = 0; side < reckoning->count; side++)
        look.runs[side] = first_runs(reckoning, side, seeds);
    reckoning->listener->on_look(reckoning->listener->context, &look);
}

static int64_t seed_of_job(void *context, Runner *runner, int job) {
    (void)runner;
    return ((const Reckoning *)context)->first_seed + job;
}

static bool is_hopeless(const Reckoning *reckoning) {
    return !reckoning->has_result && reckoning->sides[SIDE_NOW].rows.count >= HOPELESS_SEEDS;
}

// Rows come in the order of their seeds, so that short fights do not get into a look before long ones.
static bool keep_row(void *context, int job, Row *row) {
    (void)job;
    Reckoning *reckoning = context;
    Side *side = &reckoning->sides[reckoning->running];
    int seeds = LIST_PUSH(side->rows, *row) + 1;
    *row = (Row){0};
    Row *kept = &LIST_LAST(side->rows);
    kept->run = seeds;
    kept->runs = ODDS_SEEDS;
    // No look needs these, and they would be most of the table.
    text_clear(&kept->command);
    text_clear(&kept->scripts);
    text_clear(&kept->harm);
    tell_files(reckoning, side);
    bool is_now = reckoning->running == SIDE_NOW, is_look = next_look(seeds - 1) == seeds;
    reckoning->has_result |= is_now && kept->ok;
    tell_progress(reckoning);
    if (is_now && is_look) take_look(reckoning, seeds);
    if (is_look) tell_runs(reckoning, reckoning->running);
    return !is_hopeless(reckoning);
}

static void run_up_to(Reckoning *reckoning, int side, int seeds) {
    int done = reckoning->sides[side].rows.count;
    if (done >= seeds) return;
    reckoning->running = side;
    reckoning->first_seed = done + 1;
    runner_run(&reckoning->sides[side].runner, &(Batch){"", seeds - done, reckoning, seed_of_job, keep_row},
               &reckoning->results);
    reckoning->results.rows.count = 0;
}

static bool open_side(Reckoning *reckoning, Side *side, Edition *edition, bool probes, Fault *fault) {
    side->lab = (Lab){.program = reckoning->lab->program,
                      .processes = reckoning->lab->processes,
                      .match = {.script = {.host.watchdog = reckoning->lab->match.script.host.watchdog,
                                           .tweaks = edition->tweaks.bytes},
                                .test = edition->test.length > 0 ? edition->test.bytes : NULL,
                                .has_length = edition->has_length,
                                .length = edition->length}};
    side->runner = (Runner){.lab = &side->lab, .project = edition->project, .files.sources = edition->files};
    side->files_told = edition->files.all.count;
    edition->files = (Sources){0};
    text_add(&side->runner.scenario, edition->project.main);
    for (int i = 0; i < edition->settings.count; i++)
        runner_add_setting(&side->runner, edition->settings.items[i].path, edition->settings.items[i].value);
    bool loads = !probes || runner_probe(&side->runner, 1, &reckoning->results.scenario, fault);
    tell_files(reckoning, side);
    return loads;
}

// If they cannot be read, they are only fought again.
static void recall_runs(Reckoning *reckoning, Side *side, const Text *runs) {
    Results *results = &reckoning->results;
    StringList notes = {0};
    Fault unheard;
    if (runs->length > 0 && !results_read(results, "", runs, &notes, &unheard)) {
        Name scenario = results->scenario;
        results_free(results);
        results->scenario = scenario;
    }
    for (int i = 0; i < results->rows.count; i++)
        LIST_PUSH(side->rows, results->rows.items[i]);
    reckoning->recalled = results->rows.count;
    results->rows.count = 0;
    results->knows_endings = results->knows_rounds = true;
    strings_free(&notes);
}

// What is known of the edition before is raced through in one batch. Beyond it the two take turns.
static void run_all(Reckoning *reckoning) {
    const Side *now = &reckoning->sides[SIDE_NOW], *before = &reckoning->sides[SIDE_BEFORE];
    while (now->rows.count < ODDS_SEEDS && !is_hopeless(reckoning)) {
        if (reckoning->count == SIDES) run_up_to(reckoning, SIDE_BEFORE, next_look(now->rows.count));
        run_up_to(reckoning, SIDE_NOW, reckoning->count == SIDES ? before->rows.count : ODDS_SEEDS);
    }
}

bool odds_reckon(const Lab *lab, Edition editions[SIDES], const OddsListener *listener, Fault *fault) {
    Reckoning reckoning = {.lab = lab, .listener = listener, .count = 1};
    Side *before = &reckoning.sides[SIDE_BEFORE];
    Fault fault_before;
    recall_runs(&reckoning, before, &editions[SIDE_BEFORE].runs);
    bool loads = open_side(&reckoning, &reckoning.sides[SIDE_NOW], &editions[SIDE_NOW], true, fault);
    if (loads && edition_is_set(&editions[SIDE_BEFORE])) {
        if (open_side(&reckoning, before, &editions[SIDE_BEFORE], before->rows.count == 0, &fault_before))
            reckoning.count = SIDES;
        else
            reckoning.fault_before = &fault_before;
    }
    if (loads) run_all(&reckoning);
    bool ran = loads && (reckoning.has_result || fault_set(fault, "", 0, "every fight fails"));
    for (Side *side = reckoning.sides; side < reckoning.sides + SIDES; side++) {
        for (int i = 0; i < side->rows.count; i++)
            row_free(&side->rows.items[i]);
        LIST_FREE(side->rows);
        runner_free(&side->runner);
    }
    results_free(&reckoning.results);
    return ran;
}
