#include "lab/reports/reports.h"

// No page has room for more than these, and each estimate takes time.
enum { COMBINATIONS_SHOWN = 2000 };
enum { METRICS_CHARTED = 24 };
enum { HEAT_MAP_SIDE = 60 }; // values along each axis

static const char *metric_name(const Summary *summary, int measure) {
    return results_metric_name(summary->results, summary->measures.items[measure].index);
}

static void add_metrics(Data *data, const Summary *summary, const Group *group, bool for_chart) {
    data_open(data, "metrics", DATA_RECORD);
    for (int i = summary_seconds(summary) + 1, added = 0; i < summary->measures.count; i++)
        if (!for_chart || (summary_varies(summary, i) && added++ < METRICS_CHARTED))
            report_estimate(data, metric_name(summary, i), group_estimate(summary, group, i));
    data_close(data);
}

// The fields that the whole sweep and each part of it have alike.
static void add_group(Data *data, const Summary *summary, const Group *group, bool for_chart) {
    data_integer(data, "runs", group->runs);
    data_integer(data, "failed", group->failed);
    data_open(data, "teams", DATA_DICTIONARY);
    for (int team = 0; team < summary->teams; team++) {
        data_open(data, summary_team(summary, team), DATA_RECORD);
        report_estimate(data, "wins", group_estimate(summary, group, team));
        report_estimate(data, "losses", group_losses(summary, group, team));
        data_close(data);
    }
    data_close(data);
    report_estimate(data, "draws", group_estimate(summary, group, summary_draws(summary)));
    report_estimate(data, "timeouts", pool_share(&group->timeouts, USUAL_RISK));
    report_estimate(data, "seconds", group_estimate(summary, group, summary_seconds(summary)));
    add_metrics(data, summary, group, for_chart);
}

// Programs get a number or a boolean as such, and people get it as it was typed.
static void add_varied_value(Data *data, const char *path, const char *value, bool as_typed) {
    double number = 0;
    if (!as_typed && string_to_number(value, &number))
        data_number(data, path, number);
    else if (!as_typed && (strcmp(value, "true") == 0 || strcmp(value, "false") == 0))
        data_flag(data, path, *value == 't');
    else
        data_string(data, path, value);
}

static void add_combinations(Data *data, const Summary *summary, bool in_full) {
    const Results *results = summary->results;
    int count = results->axes.count > 0 ? summary->combinations.count : 0;
    data_open(data, "combinations", DATA_LIST);
    for (int i = 0; i < (in_full ? count : int_min(count, COMBINATIONS_SHOWN)); i++) {
        const Group *group = &summary->combinations.items[i];
        data_open(data, NULL, DATA_RECORD);
        data_open(data, "values", DATA_RECORD);
        for (int axis = 0; axis < results->axes.count; axis++)
            add_varied_value(data, results->axes.items[axis].path,
                             summary_value(summary, axis, group->ranks[axis]), !in_full);
        data_close(data);
        add_group(data, summary, group, false);
        data_close(data);
    }
    data_close(data);
}

static void add_matchups(Data *data, const Summary *summary) {
    data_open(data, "matchups", DATA_LIST);
    for (int i = 0; i < summary->matchups.count; i++) {
        const Pool *matchup = &summary->matchups.items[i];
        if (matchup->all.count == 0) continue;
        data_open(data, NULL, DATA_RECORD);
        data_string(data, "lineup", summary->lineups.items[i / summary->lineups.count]);
        data_string(data, "against", summary->lineups.items[i % summary->lineups.count]);
        data_integer(data, "runs", matchup->all.count);
        report_estimate(data, "wins", pool_share(matchup, USUAL_RISK));
        data_close(data);
    }
    data_close(data);
}

void report_warnings(Data *data, const Summary *summary) {
    data_strings(data, "problems", &summary->problems);
    data_begin_details(data);
    data_strings(data, "notes", &summary->notes);
    data_open(data, "failures", DATA_LIST);
    for (int i = 0; i < summary->failures.count; i++) {
        const Failure *failure = &summary->failures.items[i];
        data_open(data, NULL, DATA_RECORD);
        data_integer(data, "runs", failure->runs);
        data_string(data, "error", text_string(&failure->first->error));
        data_string(data, "command", text_string(&failure->first->command));
        data_close(data);
    }
    data_close(data);
}

static void add_measures(Data *data, const Summary *summary) {
    data_open(data, "measures", DATA_LIST);
    for (int i = 0; i < summary->measures.count; i++) {
        const Measure *measure = &summary->measures.items[i];
        data_open(data, NULL, DATA_RECORD);
        data_string(data, "name", measure->name.text);
        if (measure->kind == MEASURE_WINS) data_string(data, "team", summary_team(summary, i));
        if (measure->kind == MEASURE_METRIC) data_string(data, "metric", metric_name(summary, i));
        data_flag(data, "is_share", measure_is_share(measure));
        data_flag(data, "varies", summary_varies(summary, i));
        data_integer(data, "runs", summary->total.pools.items[i].all.count);
        data_close(data);
    }
    data_close(data);
}

static void add_cross(Data *data, const Summary *summary, int across, int down) {
    Groups groups = {0};
    summary_cross(summary, across, down, &groups);
    data_open(data, "groups", DATA_LIST);
    for (int i = 0; i < groups.count; i++) {
        data_open(data, NULL, DATA_RECORD);
        add_group(data, summary, &groups.items[i], true);
        data_close(data);
    }
    data_close(data);
    groups_free(&groups);
}

static void add_axes(Data *data, const Summary *summary, bool with_charts) {
    data_open(data, "axes", DATA_LIST);
    for (int axis = 0; axis < summary->results->axes.count; axis++) {
        data_open(data, NULL, DATA_RECORD);
        data_string(data, "path", summary->results->axes.items[axis].path);
        data_flag(data, "numeric", summary->numeric[axis]);
        data_open(data, "values", DATA_LIST);
        for (int rank = 0; rank < summary->orders[axis].count; rank++)
            data_string(data, NULL, summary_value(summary, axis, rank));
        data_close(data);
        if (with_charts) add_cross(data, summary, axis, -1);
        data_close(data);
    }
    data_close(data);
}

static bool suits_heat_map(const Summary *summary, int axis) {
    return summary->orders[axis].count > 1 && summary->orders[axis].count <= HEAT_MAP_SIDE;
}

static void add_grids(Data *data, const Summary *summary) {
    data_open(data, "grids", DATA_LIST);
    for (int down = 0; down < summary->results->axes.count; down++) {
        for (int across = down + 1; across < summary->results->axes.count; across++) {
            if (!suits_heat_map(summary, down) || !suits_heat_map(summary, across)) continue;
            data_open(data, NULL, DATA_RECORD);
            data_integer(data, "down", down + 1);
            data_integer(data, "across", across + 1);
            add_cross(data, summary, across, down);
            data_close(data);
        }
    }
    data_close(data);
}

static void add_durations(Data *data, const Results *results) {
    data_open(data, "durations", DATA_LIST);
    for (int i = 0; i < results->rows.count; i++)
        if (results->rows.items[i].ok)
            data_number(data, NULL, seconds_from_ticks(results->rows.items[i].ticks));
    data_close(data);
}

void report_sweep(Data *data, const Summary *summary, SweepDetail detail) {
    data_string(data, "scenario", summary->results->scenario.text);
    add_group(data, summary, &summary->total, false);
    add_combinations(data, summary, detail == SWEEP_IN_FULL);
    add_matchups(data, summary);
    report_behaviour(data, &summary->observations, summary->spreads.items);
    report_warnings(data, summary);
    if (detail == SWEEP_IN_FULL) return;
    data_integer(data, "combination_count", summary->combinations.count);
    data_flag(data, "was_observed", summary->observations.count > 0);
    add_measures(data, summary);
    add_axes(data, summary, detail == SWEEP_WITH_CHARTS);
    if (detail != SWEEP_WITH_CHARTS) return;
    add_grids(data, summary);
    add_durations(data, summary->results);
}
