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
    case MEASURE_REPORTED: return !isnan(row_figure(row, measure->index));
    case MEASURE_SECONDS: return seconds_from_ticks(row->ticks);
    default: return row_figure(row, measure->index);
    }
}

Estimate measure_estimate(const Measure *measure, const Moments *moments) {
    if (measure_is_share(measure)) return estimate_share(moments->sum, moments->count, USUAL_RISK);
    Estimate mean = estimate_mean(moments, USUAL_RISK);
    if (measure->kind == MEASURE_SECONDS && mean.low < 0) mean.low = 0;
    return mean;
}

// `size` decides the number of decimals, so that the ends of an interval get the same as its middle.
static void add_figure(const Measure *measure, double value, double size, bool is_change, Text *out) {
    if (measure_is_share(measure))
        text_format(out, is_change ? "%+.1f" : "%.1f", value * 100);
    else if (size >= 1e12 || (size > 0 && size < 1e-4))
        text_format(out, is_change ? "%+.4g" : "%.4g", value);
    else
        text_format(out, is_change ? "%+.*f" : "%.*f",
                    size == 0 ? 0 : (int)greater(3 - floor(log10(size)) - is_change, 0), value);
}

static void add_interval(const Measure *measure, Estimate estimate, bool is_change, Text *out) {
    if (!isfinite(estimate.value)) {
        text_add(out, "-");
        return;
    }
    bool bounded = isfinite(estimate.low) && isfinite(estimate.high) && estimate.low < estimate.high;
    double size = bounded ? greater(fabs(estimate.low), fabs(estimate.high)) : fabs(estimate.value);
    add_figure(measure, estimate.value, size, is_change, out);
    text_add(out, !measure_is_share(measure) ? "" : is_change ? " points" : "%");
    if (!bounded) return;
    text_add(out, " (");
    add_figure(measure, estimate.low, size, is_change, out);
    text_add(out, " to ");
    add_figure(measure, estimate.high, size, is_change, out);
    text_add(out, ")");
}

void measure_add_value(const Measure *measure, double value, Text *out) {
    add_interval(measure, (Estimate){value, NAN, NAN}, false, out);
}

void measure_add_estimate(const Measure *measure, Estimate estimate, Text *out) {
    add_interval(measure, estimate, false, out);
}

void measure_add_change(const Measure *measure, Estimate change, Text *out) {
    add_interval(measure, change, true, out);
}

void number_json(const char *start, double number, Text *out) {
    text_add(out, start);
    if (isfinite(number))
        text_add_number(out, number);
    else
        text_add(out, "null");
}

void estimate_json(Estimate estimate, Text *out) {
    number_json("{\"value\":", estimate.value, out);
    number_json(",\"low\":", estimate.low, out);
    number_json(",\"high\":", estimate.high, out);
    text_add(out, "}");
}
