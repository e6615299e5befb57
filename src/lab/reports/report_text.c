#include "lab/reports/report.h"

#include "base/escape.h"
#include "lab/reports/columns.h"

enum {
    FAILURES_SHOWN = 10,
    COMBINATIONS_SHOWN = 200,
    MEASURES_SHOWN = 12,
    MEASURES_ABREAST = 4,
    LINE_WIDTH = 100
};

static const Measure SHARE = {.kind = MEASURE_WINS};

void report_count_runs(const Summary *summary, Text *out) {
    text_format(out, "%d run%s", summary->total.runs, summary->total.runs == 1 ? "" : "s");
    if (summary->total.failed > 0) text_format(out, ", %d failed", summary->total.failed);
}

void report_failures(const Summary *summary, Text *out) {
    for (int i = 0; i < int_min(summary->failures.count, FAILURES_SHOWN); i++) {
        const Failure *failure = &summary->failures.items[i];
        escape_plain(out, failure->first->error.length > 0 ? failure->first->error.bytes
                                                           : "an error that was not recorded");
        text_format(out, "\n  %d run%s failed here", failure->runs, failure->runs == 1 ? "" : "s");
        text_add(out, failure->first->command.length > 0 ? "; to reproduce: " : "");
        escape_plain(out, text_string(&failure->first->command));
        text_add(out, "\n");
    }
    if (summary->failures.count > FAILURES_SHOWN)
        text_format(out, "runs failed at %d more places\n", summary->failures.count - FAILURES_SHOWN);
}

static void add_share(Text *rows, Estimate estimate) {
    measure_add_estimate(&SHARE, estimate, rows);
    text_add(rows, "\t");
}

static void add_teams(const Summary *summary, Text *out) {
    Text rows = {0};
    text_add(&rows, "team\twins\tlosses\tdraws\n");
    for (int team = 0; team < summary->teams; team++) {
        columns_add_cell(&rows, summary_team(summary, team));
        add_share(&rows, group_estimate(summary, &summary->total, team));
        add_share(&rows, group_losses(summary, &summary->total, team));
        add_share(&rows, group_estimate(summary, &summary->total, summary_draws(summary)));
        text_add(&rows, "\n");
    }
    columns_align(&rows, out);
}

void report_means(const Summary *summary, Text *rows) {
    text_add(rows, "measure\tmean\n");
    for (int i = summary_seconds(summary); i < summary->measures.count; i++) {
        int count = summary->total.moments.items[i].count;
        columns_add_cell(rows, summary->measures.items[i].name.text);
        measure_add_estimate(&summary->measures.items[i], group_estimate(summary, &summary->total, i), rows);
        if (count < summary->total.runs - summary->total.failed)
            text_format(rows, "\tover the %d runs that have it", count);
        text_add(rows, "\n");
    }
}

void report_combinations(const Summary *summary, const int *measures, int count, int most, Text *rows) {
    const Results *results = summary->results;
    for (int axis = 0; axis < results->axes.count; axis++)
        columns_add_cell(rows, results->axes.items[axis].path);
    text_add(rows, "runs");
    for (int i = 0; i < count; i++) {
        text_add(rows, "\t");
        escape_plain(rows, summary->measures.items[measures[i]].name.text);
    }
    text_add(rows, "\n");
    for (int i = 0; i < int_min(summary->combinations.count, most); i++) {
        const Group *group = &summary->combinations.items[i];
        for (int axis = 0; axis < results->axes.count; axis++)
            columns_add_cell(rows, summary_value(summary, axis, group->ranks[axis]));
        text_format(rows, "%d", group->runs - group->failed);
        if (group->failed > 0) text_format(rows, " and %d failed", group->failed);
        for (int column = 0; column < count; column++) {
            int measure = measures[column];
            text_add(rows, "\t");
            measure_add_estimate(&summary->measures.items[measure], group_estimate(summary, group, measure),
                                 rows);
        }
        text_add(rows, "\n");
    }
}

// Such as red.damage, which every run has without asking.
static bool is_team_metric(const Summary *summary, int measure) {
    static const char *const COUNTED[] = {".damage", ".hits", ".dodges", ".stunned"};
    bool counted = false;
    for (int i = 0; i < COUNT_OF(COUNTED); i++)
        counted |= string_ends_with(summary->measures.items[measure].name.text, COUNTED[i]);
    return counted;
}

// The outcome and the script's own metrics; the teams' only if nothing else tells the runs apart.
static void pick_columns(const Summary *summary, IntList *measures) {
    for (int i = 0; i < summary->measures.count && measures->count < MEASURES_SHOWN; i++)
        if (summary_varies(summary, i) && !is_team_metric(summary, i)) LIST_PUSH(*measures, i);
    if (measures->count == 0)
        summary_pick_varying(summary, 0, summary->measures.count, MEASURES_SHOWN, measures);
    if (measures->count == 0) LIST_PUSH(*measures, summary_seconds(summary));
}

static void add_combinations(const Summary *summary, Text *out) {
    IntList measures = {0};
    pick_columns(summary, &measures);
    for (int first = 0; first < measures.count; first += MEASURES_ABREAST) {
        Text rows = {0};
        report_combinations(summary, measures.items + first,
                            int_min(MEASURES_ABREAST, measures.count - first), COMBINATIONS_SHOWN, &rows);
        columns_align(&rows, out);
    }
    LIST_FREE(measures);
    if (summary->combinations.count > COMBINATIONS_SHOWN)
        text_format(out, "%d more combinations are left out; --json has them all\n\n",
                    summary->combinations.count - COMBINATIONS_SHOWN);
}

static void add_matchups(const Summary *summary, Text *out) {
    Text rows = {0};
    text_add(&rows, "wins against\t");
    for (int i = 0; i < summary->lineups.count; i++)
        columns_add_cell(&rows, summary->lineups.items[i]);
    text_add(&rows, "\n");
    for (int i = 0; i < summary->lineups.count; i++) {
        columns_add_cell(&rows, summary->lineups.items[i]);
        for (int against = 0; against < summary->lineups.count; against++) {
            const Matchup *matchup = summary_matchup(summary, i, against);
            add_share(&rows, estimate_share(matchup->wins, matchup->fights, USUAL_RISK));
        }
        text_add(&rows, "\n");
    }
    columns_align(&rows, out);
}

static void add_mixes(const Summary *summary, Text *out) {
    Text rows = {0};
    const char *robot = NULL;
    for (int i = 0, line_start = 0; i < summary->observations.count; i++) {
        const Observation *seen = &summary->observations.items[i];
        if (seen->kind != OBSERVED_ACTION || seen->count == 0) continue;
        bool is_new = !robot || strcmp(robot, seen->robot.text) != 0;
        if (is_new || rows.length - line_start > LINE_WIDTH) {
            text_add(&rows, !robot ? "robot\tactions\n" : is_new ? "\n" : ",\n");
            columns_add_cell(&rows, is_new ? seen->robot.text : "");
            line_start = rows.length - LINE_WIDTH / 4;
        } else {
            text_add(&rows, ", ");
        }
        robot = seen->robot.text;
        escape_plain(&rows, seen->subject.text);
        text_format(&rows, " %.1f%%", 100 * summary_action_share(summary, i));
    }
    if (robot) columns_align(&rows, out);
}

void report_text(const Summary *summary, Text *out) {
    escape_plain(out, summary->results->scenario.text);
    text_add(out, *summary->results->scenario.text ? ": " : "");
    report_count_runs(summary, out);
    if (summary->total.runs == summary->total.failed) {
        text_add(out, "\n");
        return;
    }
    text_add(out, "; 95% intervals in brackets\n");
    text_add(out, summary->combinations.count > 1 ? POOLING_CAVEAT "\n\n" : "\n");
    if (summary->teams > 0) add_teams(summary, out);
    if (summary->teams == 0)
        text_format(out, "no run had a winner: all %d are draws\n\n",
                    summary->total.runs - summary->total.failed);
    Text means = {0};
    report_means(summary, &means);
    columns_align(&means, out);
    if (summary->results->axes.count > 0) add_combinations(summary, out);
    if (summary_has_matchups(summary)) add_matchups(summary, out);
    add_mixes(summary, out);
    if (summary->observations.count > 0) findings_print(&summary->observations, summary->spreads.items, out);
}
