#include "lab/reports/report.h"

#include "base/escape.h"

void report_value_json(const char *value, Text *out) {
    double number = 0;
    if (string_to_number(value, &number))
        text_add_number(out, number);
    else if (strcmp(value, "true") == 0 || strcmp(value, "false") == 0)
        text_add(out, value);
    else
        escape_json(out, value);
}

static void add_key(const char *name, int index, Text *out) {
    text_add(out, index > 0 ? "," : "");
    escape_json(out, name);
    text_add(out, ":");
}

// The members that the whole sweep and each combination have alike.
static void add_group(const Summary *summary, const Group *group, Text *out) {
    text_format(out, "\"runs\":%d,\"failed\":%d,\"teams\":{", group->runs, group->failed);
    for (int team = 0; team < summary->teams; team++) {
        add_key(summary_team(summary, team), team, out);
        text_add(out, "{\"wins\":");
        estimate_json(group_estimate(summary, group, team), out);
        text_add(out, ",\"losses\":");
        estimate_json(group_losses(summary, group, team), out);
        text_add(out, "}");
    }
    text_add(out, "},\"draws\":");
    estimate_json(group_estimate(summary, group, summary_draws(summary)), out);
    text_add(out, ",\"seconds\":");
    estimate_json(group_estimate(summary, group, summary_seconds(summary)), out);
    text_add(out, ",\"metrics\":{");
    for (int first = summary_seconds(summary) + 1, i = first; i < summary->measures.count; i++) {
        add_key(results_metric_name(summary->results, summary->measures.items[i].index), i - first, out);
        estimate_json(group_estimate(summary, group, i), out);
    }
    text_add(out, "}");
}

static void add_combinations(const Summary *summary, Text *out) {
    const Results *results = summary->results;
    for (int i = 0; results->axes.count > 0 && i < summary->combinations.count; i++) {
        const Group *group = &summary->combinations.items[i];
        text_add(out, i > 0 ? ",{\"values\":{" : "{\"values\":{");
        for (int axis = 0; axis < results->axes.count; axis++) {
            add_key(results->axes.items[axis].path, axis, out);
            report_value_json(summary_value(summary, axis, group->ranks[axis]), out);
        }
        text_add(out, "},");
        add_group(summary, group, out);
        text_add(out, "}");
    }
}

static void add_matchups(const Summary *summary, Text *out) {
    for (int i = 0, written = 0; i < summary->matchups.count; i++) {
        const Matchup *matchup = &summary->matchups.items[i];
        if (matchup->fights == 0) continue;
        text_add(out, written++ > 0 ? ",{\"lineup\":" : "{\"lineup\":");
        escape_json(out, summary->lineups.items[i / summary->lineups.count]);
        text_add(out, ",\"against\":");
        escape_json(out, summary->lineups.items[i % summary->lineups.count]);
        text_format(out, ",\"runs\":%d,\"wins\":", matchup->fights);
        estimate_json(estimate_share(matchup->wins, matchup->fights, USUAL_RISK), out);
        text_add(out, "}");
    }
}

void report_json(const Summary *summary, Text *out) {
    text_add(out, "{\"scenario\":");
    escape_json(out, summary->results->scenario.text);
    text_add(out, ",");
    add_group(summary, &summary->total, out);
    text_add(out, ",\"combinations\":[");
    add_combinations(summary, out);
    text_add(out, "],\"matchups\":[");
    add_matchups(summary, out);
    text_add(out, "],\"behaviour\":");
    findings_json(&summary->observations, summary->spreads.items, out);
    text_add(out, ",\"problems\":[");
    for (int i = 0; i < summary->problems.count; i++) {
        text_add(out, i > 0 ? "," : "");
        escape_json(out, summary->problems.items[i]);
    }
    text_add(out, "]}\n");
}
