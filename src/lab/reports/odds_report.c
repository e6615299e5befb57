#include "lab/reports/reports.h"

enum { FIGHTS_LISTED = 12 }; // for each result
// The panel has no room for more.
enum { METRICS_LISTED = 40, MATCHUPS_LISTED = 8, ACTIONS_LISTED = 600 };

static const char *side_name(int side) {
    return side == SIDE_NOW ? "now" : "before";
}

typedef struct {
    const Look *look;
    Summary summaries[SIDES];
    Comparison comparison; // if there are two sides
} Findings;

// The fights that show a result best, so far. The lowest rank is first, and of equals the lowest seed.
typedef struct {
    const Row *rows[FIGHTS_LISTED];
    double ranks[FIGHTS_LISTED];
    int count;
} Examples;

// NaN is no example.
static void offer(Examples *examples, const Row *row, double rank) {
    if (isnan(rank)) return;
    int place = examples->count;
    for (; place > 0 && rank < examples->ranks[place - 1]; place--) {
        if (place == FIGHTS_LISTED) continue;
        examples->rows[place] = examples->rows[place - 1];
        examples->ranks[place] = examples->ranks[place - 1];
    }
    if (place == FIGHTS_LISTED) return;
    examples->rows[place] = row;
    examples->ranks[place] = rank;
    examples->count = int_min(examples->count + 1, FIGHTS_LISTED);
}

static void add_fights(Data *data, const Results *results, const Examples *examples) {
    data_open(data, "fights", DATA_LIST);
    for (int i = 0; i < FIGHTS_LISTED && examples->rows[i]; i++) {
        const Row *row = examples->rows[i];
        data_open(data, NULL, DATA_RECORD);
        data_integer(data, "seed", row->seed);
        data_integer(data, "ticks", row->ticks);
        data_flag(data, "timed_out", row->timed_out);
        if (row->winner != NO_TEAM) data_string(data, "winner", word_at(&results->teams, row->winner));
        if (!row->ok) data_string(data, "error", text_string(&row->error));
        data_close(data);
    }
    data_close(data);
}

// Of a share, the fights that the edit has turned that way come first. Of a mean, those nearest to it.
static void add_fights_of(Data *data, const Look *look, const Measure *measure, double mean) {
    const Results *now = &look->runs[SIDE_NOW], *before = &look->runs[look->sides - 1];
    Examples examples = {0};
    for (int i = 0; i < look->seeds; i++) {
        double value = measure_of(measure, &now->rows.items[i]);
        if (!measure_is_share(measure))
            offer(&examples, &now->rows.items[i], fabs(value - mean));
        else if (value > 0)
            offer(&examples, &now->rows.items[i], measure_of(measure, &before->rows.items[i]) > 0);
    }
    add_fights(data, now, &examples);
}

static void open_result(Data *data, const char *kind, const char *name) {
    data_open(data, NULL, DATA_RECORD);
    data_string(data, "kind", kind);
    data_string(data, "name", name);
}

static void add_measure(Data *data, const Findings *findings, int index, const char *kind, const char *name) {
    const Summary *now = &findings->summaries[SIDE_NOW];
    open_result(data, kind, name);
    for (int side = 0; side < findings->look->sides; side++) {
        const Summary *summary = &findings->summaries[side];
        report_estimate(data, side_name(side), group_estimate(summary, &summary->total, index));
    }
    if (findings->look->sides == SIDES) report_change(data, &findings->comparison.differences.items[index]);
    add_fights_of(data, findings->look, &now->measures.items[index], now->total.pools.items[index].all.mean);
    data_close(data);
}

static void add_timeouts(Data *data, const Findings *findings) {
    open_result(data, "timeouts", "");
    for (int side = 0; side < findings->look->sides; side++)
        report_estimate(data, side_name(side),
                        pool_share(&findings->summaries[side].total.timeouts, USUAL_RISK));
    add_fights_of(data, findings->look, &(Measure){.kind = MEASURE_TIMEOUTS}, 0);
    data_close(data);
}

static void add_failures(Data *data, const Findings *findings) {
    const Look *look = findings->look;
    Examples examples = {0};
    open_result(data, "errors", "");
    for (int side = 0; side < look->sides; side++)
        report_estimate(data, side_name(side),
                        estimate_share(findings->summaries[side].total.failed, look->seeds, USUAL_RISK));
    for (int i = 0; i < look->seeds; i++)
        if (!look->runs[SIDE_NOW].rows.items[i].ok) offer(&examples, &look->runs[SIDE_NOW].rows.items[i], 0);
    add_fights(data, &look->runs[SIDE_NOW], &examples);
    data_close(data);
}

// NULL if those two have not met.
static const Pool *find_rounds(const Matchups *matchups, const char *lineup, const char *against) {
    char *const *names = matchups->lineups.items;
    for (int i = 0; i < 2 * matchups->all.count; i++) {
        const Matchup *matchup = &matchups->all.items[i / 2];
        if (strcmp(names[matchup->lineups[i % 2]], lineup) == 0 &&
            strcmp(names[matchup->lineups[1 - i % 2]], against) == 0)
            return &matchup->wins[i % 2];
    }
    return NULL;
}

static void add_fights_with_round(Data *data, const Results *runs, const char *lineup, const char *against) {
    enum { SEARCHED = 200 }; // runs, since each is read again
    Examples examples = {0};
    Results one = *runs;
    one.rows.count = 1;
    for (int i = 0; i < int_min(runs->rows.count, SEARCHED) && examples.count < FIGHTS_LISTED; i++) {
        const Row *row = one.rows.items = &runs->rows.items[i], *only = row;
        Matchups matchups = {0};
        matchups_find(&matchups, &one, &only);
        const Pool *wins = find_rounds(&matchups, lineup, against);
        if (wins && wins->all.sum > 0) offer(&examples, row, 0);
        matchups_free(&matchups);
    }
    add_fights(data, runs, &examples);
}

// Where each run is one round, they would only repeat the teams' wins.
static void add_rounds(Data *data, const Findings *findings) {
    const Summary *now = &findings->summaries[SIDE_NOW];
    const Matchups *matchups = &now->matchups;
    if (matchups->all.count == 1 && matchups->all.items[0].wins[0].all.count <= now->total.runs) return;
    for (int i = 0; i < 2 * int_min(matchups->all.count, MATCHUPS_LISTED); i++) {
        const int *pair = matchups->all.items[i / 2].lineups;
        if (i % 2 == 1 && pair[0] == pair[1]) continue;
        const char *lineup = matchups->lineups.items[pair[i % 2]],
                   *against = matchups->lineups.items[pair[1 - i % 2]];
        open_result(data, "rounds", lineup);
        data_string(data, "against", against);
        for (int side = 0; side < findings->look->sides; side++) {
            const Pool *wins = find_rounds(&findings->summaries[side].matchups, lineup, against);
            if (wins) report_estimate(data, side_name(side), pool_share(wins, USUAL_RISK));
        }
        add_fights_with_round(data, now->results, lineup, against);
        data_close(data);
    }
}

static void add_results(Data *data, const Findings *findings) {
    const Summary *now = &findings->summaries[SIDE_NOW];
    data_open(data, "results", DATA_LIST);
    add_failures(data, findings);
    for (int team = 0; team < now->teams; team++)
        add_measure(data, findings, team, "wins", summary_team(now, team));
    add_measure(data, findings, summary_draws(now), "draws", "");
    add_timeouts(data, findings);
    add_measure(data, findings, summary_seconds(now), "seconds", "");
    add_rounds(data, findings);
    int first = summary_seconds(now) + 1;
    for (int i = first; i < int_min(now->measures.count, first + METRICS_LISTED); i++)
        add_measure(data, findings, i, "metric",
                    results_metric_name(now->results, now->measures.items[i].index));
    data_close(data);
}

static double starts_in(const Row *row, int column) {
    return row_figure(row, column) > 0 ? row_figure(row, column) : 0;
}

// `totals` has the starts of all the robot's actions, in each run of one side and then of the other.
static void add_action(Data *data, const Look *look, int column, const Values *totals) {
    const Results *now = &look->runs[SIDE_NOW];
    Examples examples = {0};
    open_result(data, "action", now->columns.items[column].observed.subject.text);
    for (int side = 0; side < look->sides; side++) {
        Pool share = {0};
        for (int i = 0; i < look->seeds; i++) {
            const Row *row = &look->runs[side].rows.items[i];
            pool_add_tries(&share, starts_in(row, column), totals->items[side * look->seeds + i]);
            if (side == SIDE_NOW && starts_in(row, column) > 0)
                offer(&examples, row, -starts_in(row, column));
        }
        report_estimate(data, side_name(side), pool_share(&share, USUAL_RISK));
    }
    add_fights(data, now, &examples);
    data_close(data);
}

static void add_mix(Data *data, const Look *look, const char *robot, const IntList *columns) {
    Values totals = {0};
    LIST_RESIZE(totals, look->sides * look->seeds);
    for (int run = 0; run < totals.count; run++)
        for (int i = 0; i < columns->count; i++)
            totals.items[run] +=
                starts_in(&look->runs[run / look->seeds].rows.items[run % look->seeds], columns->items[i]);
    data_open(data, robot, DATA_LIST);
    for (int i = 0; i < columns->count; i++)
        add_action(data, look, columns->items[i], &totals);
    data_close(data);
    LIST_FREE(totals);
}

static bool is_action_of(const Column *column, const char *robot) {
    return !column->is_metric && column->observed.kind == OBSERVED_ACTION &&
           (!robot || strcmp(column->observed.robot.text, robot) == 0);
}

// Those of every robot, so that selecting another needs no further fight.
static void add_mixes(Data *data, const Look *look) {
    const Results *results = &look->runs[SIDE_NOW];
    Words robots = {0};
    for (int column = 0; column < results->columns.count; column++)
        if (is_action_of(&results->columns.items[column], NULL))
            words_add(&robots, results->columns.items[column].observed.robot.text);
    data_open(data, "mixes", DATA_DICTIONARY);
    for (int robot = 0, listed = 0; robot < robots.list.count && listed < ACTIONS_LISTED; robot++) {
        IntList columns = {0};
        for (int column = 0; column < results->columns.count; column++)
            if (is_action_of(&results->columns.items[column], word_at(&robots, robot)))
                LIST_PUSH(columns, column);
        add_mix(data, look, word_at(&robots, robot), &columns);
        listed += columns.count;
        LIST_FREE(columns);
    }
    data_close(data);
    words_free(&robots);
}

void report_odds(Data *data, const Look *look) {
    Findings findings = {.look = look};
    summary_make(&findings.summaries[SIDE_NOW], &look->runs[SIDE_NOW]);
    if (look->sides == SIDES) summary_make(&findings.summaries[SIDE_BEFORE], &look->runs[SIDE_BEFORE]);
    if (look->sides == SIDES)
        comparison_make(&findings.comparison, &look->runs[SIDE_NOW], look->runs[SIDE_BEFORE].rows.items,
                        look->runs[SIDE_NOW].rows.items, look->seeds, look->risk);
    data_flag(data, "needs_player", look->needs_player);
    data_integer(data, "seeds", look->seeds);
    data_flag(data, "reads_input", look->reads_input);
    if (look->sides == SIDES) data_integer(data, "changed", findings.comparison.changed);
    if (look->fault_before) data_string(data, "fault_before", look->fault_before->message);
    add_results(data, &findings);
    add_mixes(data, look);
    for (int side = 0; side < SIDES; side++)
        summary_free(&findings.summaries[side]);
    LIST_FREE(findings.comparison.differences);
}
