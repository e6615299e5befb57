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

void report_count_runs(const Digest *digest, Text *out) {
    text_format(out, "%d run%s", digest->total.runs, digest->total.runs == 1 ? "" : "s");
    if (digest->total.failed > 0) text_format(out, ", %d failed", digest->total.failed);
}

void report_failures(const Digest *digest, Text *out) {
    for (int i = 0; i < int_min(digest->failures.count, FAILURES_SHOWN); i++) {
        const Failure *failure = &digest->failures.items[i];
        escape_plain(out, failure->first->error.length > 0 ? failure->first->error.bytes
                                                           : "an error that was not recorded");
        text_format(out, "\n  %d run%s failed here", failure->runs, failure->runs == 1 ? "" : "s");
        text_add(out, failure->first->command.length > 0 ? "; to reproduce: " : "");
        escape_plain(out, text_string(&failure->first->command));
        text_add(out, "\n");
    }
    if (digest->failures.count > FAILURES_SHOWN)
        text_format(out, "runs failed at %d more places\n", digest->failures.count - FAILURES_SHOWN);
}

static void add_share(Text *rows, Estimate estimate) {
    measure_add_estimate(&SHARE, estimate, rows);
    text_add(rows, "\t");
}

static void add_teams(const Digest *digest, Text *out) {
    Text rows = {0};
    text_add(&rows, "team\twins\tlosses\tdraws\n");
    for (int team = 0; team < digest->teams; team++) {
        columns_add_cell(&rows, digest_team(digest, team));
        add_share(&rows, group_estimate(digest, &digest->total, team));
        add_share(&rows, group_losses(digest, &digest->total, team));
        add_share(&rows, group_estimate(digest, &digest->total, digest_draws(digest)));
        text_add(&rows, "\n");
    }
    columns_align(&rows, out);
}

void report_means(const Digest *digest, Text *rows) {
    text_add(rows, "measure\tmean\n");
    for (int i = digest_seconds(digest); i < digest->measures.count; i++) {
        int count = digest->total.moments.items[i].count;
        columns_add_cell(rows, digest->measures.items[i].name.text);
        measure_add_estimate(&digest->measures.items[i], group_estimate(digest, &digest->total, i), rows);
        if (count < digest->total.runs - digest->total.failed)
            text_format(rows, "\tover the %d runs that have it", count);
        text_add(rows, "\n");
    }
}

void report_combinations(const Digest *digest, const int *measures, int count, int most, Text *rows) {
    const Results *results = digest->results;
    for (int axis = 0; axis < results->axes.count; axis++)
        columns_add_cell(rows, results->axes.items[axis].path);
    text_add(rows, "runs");
    for (int i = 0; i < count; i++) {
        text_add(rows, "\t");
        escape_plain(rows, digest->measures.items[measures[i]].name.text);
    }
    text_add(rows, "\n");
    for (int i = 0; i < int_min(digest->combinations.count, most); i++) {
        const Group *group = &digest->combinations.items[i];
        for (int axis = 0; axis < results->axes.count; axis++)
            columns_add_cell(rows, digest_value(digest, axis, group->ranks[axis]));
        text_format(rows, "%d", group->runs - group->failed);
        if (group->failed > 0) text_format(rows, " and %d failed", group->failed);
        for (int column = 0; column < count; column++) {
            int measure = measures[column];
            text_add(rows, "\t");
            measure_add_estimate(&digest->measures.items[measure], group_estimate(digest, group, measure),
                                 rows);
        }
        text_add(rows, "\n");
    }
}

// Such as red.damage, which every run has without asking.
static bool is_team_metric(const Digest *digest, int measure) {
    static const char *const COUNTED[] = {".damage", ".hits", ".dodges", ".stunned"};
    bool counted = false;
    for (int i = 0; i < COUNT_OF(COUNTED); i++)
        counted |= string_ends_with(digest->measures.items[measure].name.text, COUNTED[i]);
    return counted;
}

// The outcome and the script's own metrics; the teams' only if nothing else tells the runs apart.
static void pick_columns(const Digest *digest, IntList *measures) {
    for (int i = 0; i < digest->measures.count && measures->count < MEASURES_SHOWN; i++)
        if (digest_varies(digest, i) && !is_team_metric(digest, i)) LIST_PUSH(*measures, i);
    if (measures->count == 0)
        digest_pick_varying(digest, 0, digest->measures.count, MEASURES_SHOWN, measures);
    if (measures->count == 0) LIST_PUSH(*measures, digest_seconds(digest));
}

static void add_combinations(const Digest *digest, Text *out) {
    IntList measures = {0};
    pick_columns(digest, &measures);
    for (int first = 0; first < measures.count; first += MEASURES_ABREAST) {
        Text rows = {0};
        report_combinations(digest, measures.items + first, int_min(MEASURES_ABREAST, measures.count - first),
                            COMBINATIONS_SHOWN, &rows);
        columns_align(&rows, out);
    }
    LIST_FREE(measures);
    if (digest->combinations.count > COMBINATIONS_SHOWN)
        text_format(out, "%d more combinations are left out; --json has them all\n\n",
                    digest->combinations.count - COMBINATIONS_SHOWN);
}

static void add_matchups(const Digest *digest, Text *out) {
    Text rows = {0};
    text_add(&rows, "wins against\t");
    for (int i = 0; i < digest->lineups.count; i++)
        columns_add_cell(&rows, digest->lineups.items[i]);
    text_add(&rows, "\n");
    for (int i = 0; i < digest->lineups.count; i++) {
        columns_add_cell(&rows, digest->lineups.items[i]);
        for (int against = 0; against < digest->lineups.count; against++) {
            const Matchup *matchup = digest_matchup(digest, i, against);
            add_share(&rows, estimate_share(matchup->wins, matchup->fights, USUAL_RISK));
        }
        text_add(&rows, "\n");
    }
    columns_align(&rows, out);
}

static void add_mixes(const Digest *digest, Text *out) {
    Text rows = {0};
    const char *robot = NULL;
    for (int i = 0, line_start = 0; i < digest->observations.count; i++) {
        const Observation *seen = &digest->observations.items[i];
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
        text_format(&rows, " %.1f%%", 100 * digest_action_share(digest, i));
    }
    if (robot) columns_align(&rows, out);
}

void report_text(const Digest *digest, Text *out) {
    escape_plain(out, digest->results->scenario.text);
    text_add(out, *digest->results->scenario.text ? ": " : "");
    report_count_runs(digest, out);
    if (digest->total.runs == digest->total.failed) {
        text_add(out, "\n");
        return;
    }
    text_add(out, "; 95% intervals in brackets\n");
    text_add(out, digest->combinations.count > 1 ? POOLING_CAVEAT "\n\n" : "\n");
    if (digest->teams > 0) add_teams(digest, out);
    if (digest->teams == 0)
        text_format(out, "no run had a winner: all %d are draws\n\n",
                    digest->total.runs - digest->total.failed);
    Text means = {0};
    report_means(digest, &means);
    columns_align(&means, out);
    if (digest->results->axes.count > 0) add_combinations(digest, out);
    if (digest_has_matchups(digest)) add_matchups(digest, out);
    add_mixes(digest, out);
    if (digest->observations.count > 0) findings_print(&digest->observations, digest->spreads.items, out);
}
