#include "lab/analysis/measures.h"

#include "script/outcome.h"

static void add_measure(Measures *measures, MeasureKind kind, int index, const char *prefix,
                        const char *suffix) {
    Text name = {0};
    text_format(&name, "%s%s", prefix, suffix);
    LIST_PUSH(*measures, (Measure){kind, index, name_from(text_string(&name)), -1});
    text_free(&name);
}

static void add_wins(Measures *measures, const Results *results, int team) {
    add_measure(measures, MEASURE_WINS, team, word_at(&results->teams, team), ".wins");
    Text title = {0};
    text_format(&title, "%s." ALLIED_WIN, word_at(&results->teams, team));
    LIST_LAST(*measures).allied_column = words_find(&results->titles, text_string(&title));
    text_free(&title);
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

static bool has_won(const Measure *measure, const Row *row) {
    return row->winner == measure->index ||
           (measure->allied_column >= 0 && row_figure(row, measure->allied_column) > 0);
}

double measure_of(const Measure *measure, const Row *row) {
    if (!row->ok) return NAN;
    switch (measure->kind) {
    case MEASURE_WINS: return has_won(measure, row);
    case MEASURE_DRAWS: return row->winner == NO_TEAM;
    case MEASURE_LOSSES: return row->winner != NO_TEAM && !has_won(measure, row);
    case MEASURE_TIMEOUTS: return row->knows_ending ? (double)row->timed_out : NAN;
    case MEASURE_REPORTED: return !isnan(row_figure(row, measure->index));
    case MEASURE_SECONDS: return seconds_from_ticks(row->ticks);
    default: return row_figure(row, measure->index);
    }
}

Estimate measure_estimate(const Measure *measure, const Pool *pool) {
    if (measure_is_share(measure)) return pool_share(pool, USUAL_RISK);
    Estimate mean = pool_mean(pool, USUAL_RISK);
    if (measure->kind == MEASURE_SECONDS && mean.low < 0) mean.low = 0;
    return mean;
}
