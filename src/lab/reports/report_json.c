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
static void add_group(const Digest *digest, const Group *group, Text *out) {
    text_format(out, "\"runs\":%d,\"failed\":%d,\"teams\":{", group->runs, group->failed);
    for (int team = 0; team < digest->teams; team++) {
        add_key(digest_team(digest, team), team, out);
        text_add(out, "{\"wins\":");
        estimate_json(group_estimate(digest, group, team), out);
        text_add(out, ",\"losses\":");
        estimate_json(group_losses(digest, group, team), out);
        text_add(out, "}");
    }
    text_add(out, "},\"draws\":");
    estimate_json(group_estimate(digest, group, digest_draws(digest)), out);
    text_add(out, ",\"seconds\":");
    estimate_json(group_estimate(digest, group, digest_seconds(digest)), out);
    text_add(out, ",\"metrics\":{");
    for (int first = digest_seconds(digest) + 1, i = first; i < digest->measures.count; i++) {
        add_key(results_metric_name(digest->results, digest->measures.items[i].index), i - first, out);
        estimate_json(group_estimate(digest, group, i), out);
    }
    text_add(out, "}");
}

static void add_combinations(const Digest *digest, Text *out) {
    const Results *results = digest->results;
    for (int i = 0; results->axes.count > 0 && i < digest->combinations.count; i++) {
        const Group *group = &digest->combinations.items[i];
        text_add(out, i > 0 ? ",{\"values\":{" : "{\"values\":{");
        for (int axis = 0; axis < results->axes.count; axis++) {
            add_key(results->axes.items[axis].path, axis, out);
            report_value_json(digest_value(digest, axis, group->ranks[axis]), out);
        }
        text_add(out, "},");
        add_group(digest, group, out);
        text_add(out, "}");
    }
}

static void add_matchups(const Digest *digest, Text *out) {
    for (int i = 0, written = 0; i < digest->matchups.count; i++) {
        const Matchup *matchup = &digest->matchups.items[i];
        if (matchup->fights == 0) continue;
        text_add(out, written++ > 0 ? ",{\"lineup\":" : "{\"lineup\":");
        escape_json(out, digest->lineups.items[i / digest->lineups.count]);
        text_add(out, ",\"against\":");
        escape_json(out, digest->lineups.items[i % digest->lineups.count]);
        text_format(out, ",\"runs\":%d,\"wins\":", matchup->fights);
        estimate_json(estimate_share(matchup->wins, matchup->fights, USUAL_RISK), out);
        text_add(out, "}");
    }
}

void report_json(const Digest *digest, Text *out) {
    text_add(out, "{\"scenario\":");
    escape_json(out, digest->results->scenario.text);
    text_add(out, ",");
    add_group(digest, &digest->total, out);
    text_add(out, ",\"combinations\":[");
    add_combinations(digest, out);
    text_add(out, "],\"matchups\":[");
    add_matchups(digest, out);
    text_add(out, "],\"behaviour\":");
    findings_json(&digest->observations, digest->spreads.items, out);
    text_add(out, ",\"problems\":[");
    for (int i = 0; i < digest->problems.count; i++) {
        text_add(out, i > 0 ? "," : "");
        escape_json(out, digest->problems.items[i]);
    }
    text_add(out, "]}\n");
}
