// Where the time of one fight has gone.
#include "lab/reports/reports.h"

enum { LINES_LISTED = 20 };

static void add_place(Data *data, const Sources *sources, const char *file, int line) {
    Fault place;
    fault_set(&place, file, line, "%s", "");
    sources_quote(sources, &place);
    data_string(data, "file", file);
    data_integer(data, "line", line);
    data_string(data, "source", place.source);
}

static void add_calls(Data *data, const char *key, const Expenses *expenses, const Host *host) {
    data_open(data, key, DATA_LIST);
    for (int i = 0; i < expenses->all.count; i++) {
        const Expense *expense = &expenses->all.items[i];
        const char *name = word_at(&host->profile->names, expense->name);
        data_open(data, NULL, DATA_RECORD);
        if (expense->line > 0)
            add_place(data, host->sources, name, expense->line);
        else
            data_string(data, "name", name);
        data_integer(data, "calls", expense->calls);
        data_number(data, "seconds", expense->seconds);
        data_close(data);
    }
    data_close(data);
}

static void add_lines(Data *data, const Host *host) {
    const Expense *lines = host->profile->lines.all.items;
    int count = host->profile->lines.all.count;
    double total = 0;
    for (int i = 0; i < count; i++)
        total += lines[i].seconds;
    data_open(data, "lines", DATA_LIST);
    for (int i = 0; i < int_min(count, LINES_LISTED) && total > 0; i++) {
        data_open(data, NULL, DATA_RECORD);
        add_place(data, host->sources, word_at(&host->profile->names, lines[i].name), lines[i].line);
        data_number(data, "share", lines[i].seconds / total);
        data_close(data);
    }
    data_close(data);
}

void report_profile(Data *data, const MatchOptions *options) {
    const Host *host = &options->script.host;
    data_open(data, "profile", DATA_RECORD);
    data_open(data, "phases", DATA_DICTIONARY);
    for (TickPhase phase = 0; phase < TICK_PHASES; phase++)
        data_number(data, tick_phase_name(phase), options->timer->seconds[phase]);
    data_close(data);
    add_calls(data, "brains", &host->profile->brains, host);
    add_calls(data, "hooks", &host->profile->hooks, host);
    add_lines(data, host);
    data_close(data);
}
