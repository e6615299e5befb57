#include "lab/analysis/measures.h"

static void add_measure(Measures *measures, MeasureKind kind, int index, const char *prefix,
                        const char *suffix) {
    Text name = {0};
    text_format(&name, "%s%s", prefix, suffix);
    LIST_PUSH(*measures, (Measure){kind, index, name_from(text_string(&name))});
    text_free(&name);
}

int measures_list(const Results *results, Measures *measures) {
    IntList order = {0};
    words_order(&results->teams, &order);
    int teams = order.count;
    for (int i = 0; i < teams; i++)
        add_measure(measures, MEASURE_WINS, order.items[i], word_at(&results->teams, order.items[i]),
                    ".wins");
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

double measure_of(const Measure *measure, const Row *row) {
    if (!row->ok) return NAN;
    switch (measure->kind) {
    case MEASURE_WINS: return row->winner == measure->index;
    case MEASURE_DRAWS: return row->winner == NO_TEAM;
    case MEASURE_LOSSES: return row->winner != NO_TEAM && row->winner != measure->index;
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
