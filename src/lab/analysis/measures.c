#include "lab/analysis/measures.h"

#include "script/outcome.h"

static void add_measure(Measures *measures, MeasureKind kind, int index, const char *prefix,
                        const char *suffix) {
    Text name = {0};
    text_format(&name, "%s%s", prefix, suffix);
    LIST_PUSH(*measures, (Measure){kind, index, name_from(text_string(&name)), -1, -1});
    text_free(&name);
}

static int find_column(const Results *results, const char *before, const char *team, const char *after) {
    Text title = {0};
    text_format(&title, "%s%s%s", before, team, after);
    int column = words_find(&results->titles, text_string(&title));
    text_free(&title);
    return column;
}

static void add_wins(Measures *measures, const Results *results, int team) {
    const char *name = word_at(&results->teams, team);
    add_measure(measures, MEASURE_WINS, team, name, ".wins");
    int prefixed = find_column(results, METRIC_PREFIX, name, "." ALLIED_WIN);
    LIST_LAST(*measures).allied_column =
        prefixed >= 0 ? prefixed : find_column(results, "", name, "." ALLIED_WIN);
    LIST_LAST(*measures).bystander_column = find_column(results, OWN_PREFIX "bystanders::", name, "");
}

int measures_list(const Results *results, Measures *measures) {
    IntList order = {0};
    words_order(&results->teams, &order);
    int teams = order.count;
    for (int i = 0; i < teams; i++)
        add_wins(measures, results, order.items[i]);
    add_measure(measures, MEASURE_DRAWS, 0, "draws", "");
    add_measure(measures, MEASURE_SECONDS, 0, "seconds", "");
    words_order(&results->titles, &order);
    for (int i = 0; i < order.count; i++) {
        if (!results->columns.items[order.items[i]].is_metric) continue;
        const char *name = results_metric_name(results, order.items[i]);
        bool taken = string_starts_with(name, METRIC_PREFIX);
        for (int other = 0; other < teams + 2; other++)
            taken |= strcmp(measures->items[other].name.text, name) == 0;
        add_measure(measures, MEASURE_METRIC, order.items[i], taken ? METRIC_PREFIX : "", name);
    }
    LIST_FREE(order);
    return teams;
}

static bool is_marked(const Row *row, int column) {
    return column >= 0 && row_figure(row, column) > 0;
}

static bool has_won(const Measure *measure, const Row *row) {
    return row->winner == measure->index || is_marked(row, measure->allied_column);
}

static bool has_lost(const Measure *measure, const Row *row) {
    return row->winner != NO_TEAM && !has_won(measure, row) && !is_marked(row, measure->bystander_column);
}

double measure_of(const Measure *measure, const Row *row) {
    if (!row->ok) return NAN;
    switch (measure->kind) {
    case MEASURE_WINS: return has_won(measure, row);
    case MEASURE_DRAWS: return row->winner == NO_TEAM;
    case MEASURE_LOSSES: return has_lost(measure, row);
    case MEASURE_TIMEOUTS: return row->knows_ending ? (double)row->timed_out : NAN;
    case MEASURE_REPORTED: return !isnan(row_figure(row, measure->index));
    case MEASURE_SECONDS: return seconds_from_ticks(row->ticks);
    default: return row_figure(row, measure->index);
    }
}

Estimate measure_estimate(const Measure *measure, const Pool *pool) {
    return (measure_is_share(measure) ? pool_share : pool_mean)(pool, USUAL_RISK);
}
