#include "lab/results/results_csv.h"

#include "base/escape.h"

static void add_cell(Text *out, const char *cell) {
    text_add(out, ",");
    escape_csv(out, cell);
}

static void add_titles(const Results *results, const IntList *order, bool metrics, Text *out) {
    for (int i = 0; i < order->count; i++)
        if (results->columns.items[order->items[i]].is_metric == metrics)
            add_cell(out, word_at(&results->titles, order->items[i]));
}

static bool has_field(const Results *results, Field field) {
    if (field == FIELD_ROUNDS || field == FIELD_HARM) return results->knows_rounds;
    return field != FIELD_TIMED_OUT || results->knows_endings;
}

static void write_header(const Results *results, const IntList *order, Text *out) {
    text_add(out, FIELD_TITLES[FIELD_SEED]);
    for (int i = 0; i < results->axes.count; i++)
        add_cell(out, results->axes.items[i].path);
    for (Field field = FIELD_STATUS; field < FIELDS; field++) {
        if (field == FIELD_ERROR) add_titles(results, order, true, out);
        if (field == FIELD_SCENARIO) add_titles(results, order, false, out);
        if (has_field(results, field)) add_cell(out, FIELD_TITLES[field]);
    }
    text_add(out, "\n");
}

static void add_figures(const Results *results, const IntList *order, const Row *row, bool metrics,
                        Text *out) {
    for (int i = 0; i < order->count; i++) {
        if (results->columns.items[order->items[i]].is_metric != metrics) continue;
        double figure = row_figure(row, order->items[i]);
        text_add(out, ",");
        if (figure >= 0 && figure <= UINT32_MAX && figure == floor(figure))
            text_add_whole(out, (uint32_t)figure);
        else if (isfinite(figure))
            text_add_number(out, figure);
    }
}

static void add_varied(const Results *results, Text *out) {
    Text paths = {0};
    for (int i = 0; i < results->axes.count; i++) {
        text_add(&paths, i > 0 ? PATH_SEPARATOR : "");
        text_add(&paths, results->axes.items[i].path);
    }
    add_cell(out, text_string(&paths));
    text_free(&paths);
}

// The last cell is a single character, so a row that was cut short can never pass for a whole one.
void results_write_row(const Results *results, const IntList *order, const Row *row, Text *out) {
    text_format(out, "%lld", (long long)row->seed);
    for (int i = 0; i < results->axes.count; i++)
        add_cell(out, results->axes.items[i].levels.items[row->levels[i]]);
    add_cell(out, row->ok ? "ok" : "error");
    add_cell(out, row->winner == NO_TEAM ? "" : word_at(&results->teams, row->winner));
    text_add(out, ",");
    if (row->ok) text_format(out, "%lld", (long long)row->ticks);
    add_cell(out, text_string(&row->hash));
    add_figures(results, order, row, true, out);
    add_cell(out, text_string(&row->error));
    add_cell(out, text_string(&row->command));
    add_figures(results, order, row, false, out);
    add_cell(out, results->scenario.text);
    if (results->knows_endings) add_cell(out, !row->knows_ending ? "" : row->timed_out ? "1" : "0");
    if (results->knows_rounds) add_cell(out, text_string(&row->rounds));
    if (results->knows_rounds) add_cell(out, text_string(&row->harm));
    add_varied(results, out);
    text_format(out, ",%d of %d", row->run, row->runs);
    add_cell(out, text_string(&row->sweep));
    add_cell(out, text_string(&row->scripts));
    text_format(out, ",%d\n", RESULTS_FORMAT);
}

void results_write(const Results *results, Text *out) {
    IntList order = {0};
    words_order(&results->titles, &order);
    write_header(results, &order, out);
    for (int i = 0; i < results->rows.count; i++)
        results_write_row(results, &order, &results->rows.items[i], out);
    LIST_FREE(order);
}
