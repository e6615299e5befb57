#include "lab/reports/reports.h"

// No page has room for more than these, and each estimate takes time.
enum { COMBINATIONS_SHOWN = 2000 };
enum { METRICS_CHARTED = 24 };
enum { POINTS_CHARTED = 5000 };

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

// A matchup as one of its lineups sees it.
typedef struct {
    const char *lineup, *against;
    const Matchup *matchup;
    int side;
} Meeting;

static int compare_meetings(const void *first, const void *second) {
    const Meeting *a = first, *b = second;
    int order = strcmp(a->lineup, b->lineup);
    return order != 0 ? order : strcmp(a->against, b->against);
}

static void add_meeting(Data *data, const Results *results, const Meeting *meeting) {
    const Matchup *matchup = meeting->matchup;
    data_open(data, NULL, DATA_RECORD);
    data_string(data, "lineup", meeting->lineup);
    data_string(data, "against", meeting->against);
    data_integer(data, "runs", matchup->wins[0].all.count);
    report_estimate(data, "wins", pool_share(&matchup->wins[meeting->side], USUAL_RISK));
    report_estimate(data, "losses", pool_share(&matchup->wins[1 - meeting->side], USUAL_RISK));
    report_estimate(data, "timeouts", pool_share(&matchup->timeouts, USUAL_RISK));
    data_open(data, "pooled", DATA_LIST);
    for (int axis = 0; axis < results->axes.count; axis++)
        if (matchup->pooled & 1U << (unsigned)axis) data_string(data, NULL, results->axes.items[axis].path);
    data_close(data);
    data_close(data);
}

static void add_matchups(Data *data, const Summary *summary) {
    char *const *names = summary->matchups.lineups.items;
    LIST(Meeting) meetings = {0};
    for (int i = 0; i < summary->matchups.all.count; i++) {
        const Matchup *matchup = &summary->matchups.all.items[i];
        for (int side = 0; side < 2; side++)
            LIST_PUSH(meetings, (Meeting){names[matchup->lineups[side]], names[matchup->lineups[1 - side]],
                                          matchup, side});
    }
    LIST_SORT(meetings, compare_meetings);
    data_open(data, "matchups", DATA_LIST);
    for (int i = 0; i < meetings.count; i++)
        add_meeting(data, summary->results, &meetings.items[i]);
    data_close(data);
    LIST_FREE(meetings);
}

static const char *unless_empty(const Name *name) {
    return *name->text ? name->text : NULL;
}

static bool are_listed_together(const Toll *a, const Toll *b) {
    return a->scope == b->scope && a->is_total == b->is_total && strcmp(a->victim.text, b->victim.text) == 0;
}

// Those from `*next` on that belong in one list with `kind`.
static void add_tolls(Data *data, const char *key, const Tolls *tolls, int *next, const Toll *kind) {
    data_open(data, key, DATA_LIST);
    for (; *next < tolls->count && are_listed_together(&tolls->items[*next], kind); ++*next) {
        const Toll *toll = &tolls->items[*next];
        data_open(data, NULL, DATA_RECORD);
        data_string(data, "robot", unless_empty(&toll->robot));
        if (!toll->is_total) data_string(data, "action", unless_empty(&toll->action));
        report_estimate(data, "damage", pool_mean(&toll->damage, USUAL_RISK));
        report_estimate(data, "kills", pool_mean(&toll->kills, USUAL_RISK));
        data_close(data);
    }
    data_close(data);
}

static void add_damage(Data *data, const Tolls *tolls) {
    int next = 0;
    data_open(data, "hurt", DATA_LIST);
    while (next < tolls->count && tolls->items[next].scope <= TOLL_ON_TEAM) {
        Toll kind = tolls->items[next];
        data_open(data, NULL, DATA_RECORD);
        data_string(data, kind.scope == TOLL_ON_PLAYER ? "player" : "team", unless_empty(&kind.victim));
        add_tolls(data, "robots", tolls, &next, &kind);
        kind.is_total = false;
        add_tolls(data, "attacks", tolls, &next, &kind);
        data_close(data);
    }
    data_close(data);
    add_tolls(data, "damage", tolls, &next, &(Toll){.scope = TOLL_ON_OTHERS});
    add_tolls(data, "friendly_damage", tolls, &next, &(Toll){.scope = TOLL_ON_ALLIES});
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

static void add_axes(Data *data, const Summary *summary) {
    data_open(data, "axes", DATA_LIST);
    for (int axis = 0; axis < summary->results->axes.count; axis++) {
        data_open(data, NULL, DATA_RECORD);
        data_string(data, "path", summary->results->axes.items[axis].path);
        data_flag(data, "numeric", summary->numeric[axis]);
        data_open(data, "values", DATA_LIST);
        for (int rank = 0; rank < summary->orders[axis].count; rank++)
            data_string(data, NULL, summary_value(summary, axis, rank));
        data_close(data);
        data_close(data);
    }
    data_close(data);
}

static void add_points(Data *data, const Summary *summary) {
    data_open(data, "points", DATA_LIST);
    for (int i = 0; i < int_min(summary->combinations.count, POINTS_CHARTED); i++) {
        const Group *group = &summary->combinations.items[i];
        data_open(data, NULL, DATA_RECORD);
        data_open(data, "ranks", DATA_LIST);
        for (int axis = 0; axis < summary->results->axes.count; axis++)
            data_integer(data, NULL, group->ranks[axis] + 1);
        data_close(data);
        add_group(data, summary, group, true);
        data_close(data);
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
    add_damage(data, &summary->tolls);
    report_sweep_basis(data, summary, detail);
    report_behaviour(data, &summary->observations, summary->spreads.items);
    report_warnings(data, summary);
    if (detail == SWEEP_IN_FULL) return;
    data_integer(data, "combination_count", summary->combinations.count);
    data_flag(data, "was_observed", summary->observations.count > 0);
    add_measures(data, summary);
    add_axes(data, summary);
    if (detail != SWEEP_WITH_CHARTS) return;
    add_points(data, summary);
    add_durations(data, summary->results);
}
