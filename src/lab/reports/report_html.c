#include "lab/reports/report.h"

#include "base/escape.h"
#include "lab/reports/charts.h"

// What would make the page too long to read. The JSON has everything.
enum { SERIES_MOST = 8, HEAT_TEAMS_MOST = 4, HEAT_SIDE_MOST = 60, METRIC_CHARTS_MOST = 24, ROWS_MOST = 2000 };
enum { NARROW_COLUMNS = 5 };

static const char STYLE[] =
    "*{box-sizing:border-box}\n"
    "body{margin:0;background:#f3f2ee;color:#1d2330;font:15px/1.45 system-ui,sans-serif}\n"
    "header{background:#1d2330;color:#fff;padding:28px 0 22px}\n"
    "header>div,main,footer{max-width:1120px;margin:auto;padding:0 20px}\n"
    "header p{margin:4px 0 0;color:#c9cfdb}\n"
    "nav{margin-top:14px}nav a{color:#9fd3f5;margin-right:18px;text-decoration:none;display:inline-block}\n"
    "h1{margin:0;font-size:32px;overflow-wrap:anywhere}h2{margin:36px 0 2px;font-size:21px}\n"
    "h3{margin:0 0 8px;font-size:15px;overflow-wrap:anywhere}\n"
    ".hint,footer{color:#565d6b;margin:0 0 12px}footer{margin:30px auto}\n"
    ".cards{display:grid;gap:14px;grid-template-columns:repeat(auto-fit,minmax(min(100%,420px),1fr)"
    ")}\n"
    ".small{grid-template-columns:repeat(auto-fill,minmax(min(100%,300px),1fr))}\n"
    ".cards+.cards,.cards+details,.card+.cards{margin-top:14px}\n"
    ".card{background:#fff;border-radius:10px;padding:16px 18px;box-shadow:0 1px 2px #0002;min-width:0}\n"
    ".wide{grid-column:1/-1}\n"
    ".alert{border-left:5px solid #d55e00;margin-top:20px}\n"
    ".scores{display:flex;flex-wrap:wrap;gap:12px 44px;margin-bottom:14px}\n"
    ".scores div{border-left:5px solid;padding-left:12px}.scores "
    "b{display:block;font-size:32px;line-height:1.15}\n"
    ".scores small,.mix small{color:#565d6b}\n"
    ".split{display:flex;gap:2px;height:18px;border-radius:9px;overflow:hidden}\n"
    "svg{display:block;width:100%}svg text{font-size:12px;fill:#565d6b}svg .axis{fill:#1d2330}\n"
    ".small svg text{font-size:15px}\n"
    ".grid{stroke:#e4e5e8}.line{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round}\n"
    ".band{fill:currentColor;opacity:.14}.marker{fill:currentColor;stroke:#fff;stroke-width:.8}\n"
    ".legend{margin:6px 0 0;text-align:center}.legend span{margin:0 9px;display:inline-block}\n"
    ".legend svg{display:inline;width:13px;margin-right:5px;vertical-align:-1px}\n"
    ".card>svg{max-height:300px}.scroll{overflow-x:auto}table{border-collapse:collapse;width:100%;font-"
    "variant-numeric:tabular-nums}\n"
    "th,td{padding:4px 10px;text-align:left;white-space:nowrap}.list tr+tr{border-top:1px solid #e9eaec}\n"
    ".heat{border-collapse:separate;border-spacing:2px}.heat th,.heat td{text-align:center;padding:6px 4px}\n"
    ".heat td{border-radius:4px;font-weight:600}.heat small{display:block;font-size:11px;font-weight:400}\n"
    ".heat th{font-weight:400}.heat th:first-child{text-align:right;width:1%;padding-right:10px}\n"
    ".heat .axis{color:#565d6b;font-size:12px}\n"
    ".none{background:repeating-linear-gradient(45deg,#fff,#fff 4px,#eee 4px,#eee 8px)}\n"
    ".mix td{padding:2px 8px 2px 0}.mix td:nth-child(2){width:100%}.mix "
    "td:last-child{text-align:right;padding:0}\n"
    ".mix i{display:block;height:11px;border-radius:3px;background:#44527a}.mix em{color:#a84600}\n"
    "ul{margin:0;padding-left:20px}li+li{margin-top:6px}\n"
    "code,pre{font:13px ui-monospace,monospace;white-space:pre-wrap;overflow-wrap:anywhere}\n"
    "li code{display:block;color:#565d6b;user-select:all}pre{margin:0}\n"
    "summary{cursor:pointer;font-weight:600}details[open] summary{margin-bottom:12px}\n"
    "@media print{body{background:#fff}*{print-color-adjust:exact}.card{break-inside:avoid}}\n";

typedef struct {
    const Summary *summary;
    Text body, links;
    int sections;
    // The measures that are worth a chart, since they differ between runs.
    IntList outcomes, metrics;
} Page;

static void open_section(Page *page, const char *title, const char *name, const char *hint) {
    page->sections++;
    text_format(&page->links, "<a href=\"#s%d\">%s", page->sections, title);
    escape_xml(&page->links, name);
    text_add(&page->links, "</a>");
    text_format(&page->body, "\n<h2 id=\"s%d\">%s", page->sections, title);
    escape_xml(&page->body, name);
    text_format(&page->body, "</h2><p class=\"hint\">%s</p>\n", hint);
}

static void open_card(Text *out, const char *title, bool wide) {
    text_format(out, "\n<div class=\"card%s\"><h3>", wide ? " wide" : "");
    escape_xml(out, title);
    text_add(out, "</h3>");
}

// A sentence's second line is a command.
static void add_sentences(const StringList *sentences, Text *out) {
    text_add(out, "<ul>");
    for (int i = 0; i < sentences->count; i++) {
        char *sentence = memory_copy_string(sentences->items[i]), *command = strchr(sentence, '\n');
        if (command) *command++ = '\0';
        text_add(out, "<li>");
        escape_xml(out, sentence);
        text_add(out, command ? "<code>" : "");
        escape_xml(out, command ? command : "");
        text_add(out, command ? "</code></li>" : "</li>");
        free(sentence);
    }
    text_add(out, "</ul>");
}

// From rows in the form that columns_align takes, which this frees.
static void add_table(Text *rows, Text *out) {
    const char *tag = "th";
    text_add(out, "<div class=\"scroll\"><table class=\"list\"><tr>");
    for (char *cell = rows->bytes; *cell; cell++) {
        char *end = cell + strcspn(cell, "\t\n"), ending = *end;
        *end = '\0';
        text_format(out, "<%s>", tag);
        escape_xml(out, cell);
        text_format(out, "</%s>%s", tag, ending == '\t' ? "" : end[1] ? "</tr>\n<tr>" : "</tr>");
        if (ending == '\n') tag = "td";
        cell = end;
    }
    text_add(out, "</table></div>");
    text_free(rows);
}

static void add_alerts(const Summary *summary, Text *out) {
    const StringList *lists[] = {&summary->problems, &summary->notes};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        if (lists[i]->count == 0) continue;
        text_format(out, "<div class=\"card alert\"><h3>%s</h3>",
                    i == 0 ? "Runs are missing or doubled" : "Notes");
        add_sentences(lists[i], out);
        text_add(out, "</div>");
    }
    if (summary->failures.count == 0) return;
    Text failures = {0};
    report_failures(summary, &failures);
    text_add(out, "<div class=\"card alert\"><h3>Failed runs are left out of every figure</h3><pre>");
    escape_xml(out, text_string(&failures));
    text_add(out, "</pre></div>");
    text_free(&failures);
}

static void add_scores(const Summary *summary, Text *out) {
    text_add(out, "<div class=\"card\"><div class=\"scores\">");
    for (int i = 0; i <= summary_draws(summary); i++) {
        Estimate share = group_estimate(summary, &summary->total, i);
        text_format(out, "<div style=\"border-color:%s\">", chart_color(summary, i));
        escape_xml(out, i < summary->teams ? summary_team(summary, i) : "");
        text_format(out, "%s<b>%.1f%%</b><small>%.1f to %.1f", i < summary->teams ? " wins" : "draws",
                    share.value * 100, share.low * 100, share.high * 100);
        if (i < summary->teams) {
            text_add(out, "<br>loses ");
            measure_add_estimate(&summary->measures.items[i], group_losses(summary, &summary->total, i), out);
        }
        text_add(out, "</small></div>");
    }
    text_add(out, "</div><div class=\"split\">");
    for (int i = 0; i <= summary_draws(summary); i++)
        if (summary->total.moments.items[i].sum > 0)
            text_format(out, "<span style=\"flex:%.0f;background:%s\"></span>",
                        summary->total.moments.items[i].sum, chart_color(summary, i));
    text_add(out, "</div></div>");
}

static void add_outcome(Page *page) {
    const Summary *summary = page->summary;
    Text *out = &page->body, rows = {0};
    open_section(page, "Outcome", "",
                 summary->combinations.count > 1 ? POOLING_CAVEAT : "Over all the runs.");
    if (summary->teams > 0) add_scores(summary, out);
    text_add(out, "<div class=\"cards\">");
    open_card(out, "How long the runs last", false);
    chart_histogram(summary, summary_seconds(summary), out);
    text_add(out, "</div><div class=\"card\">");
    report_means(summary, &rows);
    add_table(&rows, out);
    text_add(out, "</div></div>");
}

// Where nothing else differs, the metrics are the story, and are not folded away.
static void open_metrics(const Page *page, bool small, Text *out) {
    bool unfolded = page->outcomes.count == 0 || page->summary->results->axes.count == 1;
    text_format(out, "<details%s><summary>%s</summary><div class=\"cards%s\">", unfolded ? " open" : "",
                page->metrics.count == METRIC_CHARTS_MOST ? "The first metrics that vary"
                                                          : "The metrics that vary",
                small ? " small" : "");
}

static void add_curve_card(const Summary *summary, const Groups *groups, int axis, int measure, Text *out) {
    open_card(out, summary->measures.items[measure].name.text, false);
    chart_curves(summary, groups, axis, measure, 1, out);
    text_add(out, "</div>");
}

static void add_curves(Page *page, int axis) {
    const Summary *summary = page->summary;
    Text *out = &page->body;
    Groups groups = {0};
    summary_cross(summary, axis, -1, &groups);
    open_section(page, "By ", summary->results->axes.items[axis].path,
                 summary->results->axes.count > 1
                     ? "Each point pools the other varied values. Point at one for its numbers."
                     : "Point at a marker for its numbers.");
    text_add(out, "<div class=\"cards\">");
    if (summary->total.moments.items[summary_draws(summary)].mean < 1) {
        open_card(out, "Who wins", false);
        chart_curves(summary, &groups, axis, 0,
                     int_min(summary->teams + summary_varies(summary, summary_draws(summary)), SERIES_MOST),
                     out);
        text_add(out, "</div>");
    }
    if (page->outcomes.count > 0 && LIST_LAST(page->outcomes) == summary_seconds(summary))
        add_curve_card(summary, &groups, axis, summary_seconds(summary), out);
    text_add(out, "</div>");
    if (page->metrics.count > 0) open_metrics(page, true, out);
    for (int i = 0; i < page->metrics.count; i++)
        add_curve_card(summary, &groups, axis, page->metrics.items[i], out);
    text_add(out, page->metrics.count > 0 ? "</div></details>" : "");
    groups_free(&groups);
}

static void add_heat_card(HeatMap *map, const char *title, Text *out) {
    open_card(out, title, map->columns.count > NARROW_COLUMNS);
    chart_heat_map(map, out);
    text_add(out, "</div>");
    LIST_FREE(map->cells);
}

static void add_heat_cards(const Summary *summary, const Groups *groups, HeatMap *map,
                           const IntList *measures, Text *out) {
    for (int card = 0; card < measures->count; card++) {
        int measure = measures->items[card];
        map->measure = &summary->measures.items[measure];
        for (int i = 0; i < groups->count; i++)
            LIST_PUSH(map->cells, group_estimate(summary, &groups->items[i], measure));
        add_heat_card(map, map->measure->name.text, out);
    }
}

static void add_heat_maps(Page *page, int down, int across) {
    const Summary *summary = page->summary;
    Text *out = &page->body;
    HeatMap map = {.across = summary->results->axes.items[across].path,
                   .down = summary->results->axes.items[down].path};
    for (int rank = 0; rank < summary->orders[across].count; rank++)
        strings_add(&map.columns, summary_value(summary, across, rank));
    for (int rank = 0; rank < summary->orders[down].count; rank++)
        strings_add(&map.rows, summary_value(summary, down, rank));
    Groups groups = {0};
    summary_cross(summary, across, down, &groups);
    text_add(out, "<div class=\"cards\">");
    add_heat_cards(summary, &groups, &map, &page->outcomes, out);
    text_add(out, "</div>");
    if (page->metrics.count > 0) open_metrics(page, false, out);
    add_heat_cards(summary, &groups, &map, &page->metrics, out);
    text_add(out, page->metrics.count > 0 ? "</div></details>" : "");
    groups_free(&groups);
    strings_free(&map.columns);
    strings_free(&map.rows);
}

static bool suits_heat_map(const Summary *summary, int axis) {
    return summary->orders[axis].count > 1 && summary->orders[axis].count <= HEAT_SIDE_MOST;
}

static void add_pairs(Page *page) {
    const Summary *summary = page->summary;
    for (int down = 0, pairs = 0; down < summary->results->axes.count; down++) {
        for (int across = down + 1; across < summary->results->axes.count; across++) {
            if (!suits_heat_map(summary, down) || !suits_heat_map(summary, across)) continue;
            if (pairs++ == 0)
                open_section(page, "Heat maps", "",
                             "Two values at a time. Wins are white at 50%, green above it and brown below.");
            add_heat_maps(page, down, across);
        }
    }
}

static void add_matchups(Page *page) {
    const Summary *summary = page->summary;
    HeatMap map = {.measure = &(Measure){.kind = MEASURE_WINS},
                   .across = "against",
                   .down = "",
                   .columns = summary->lineups,
                   .rows = summary->lineups};
    for (int i = 0; i < summary->matchups.count; i++)
        LIST_PUSH(map.cells, estimate_share(summary->matchups.items[i].wins,
                                            summary->matchups.items[i].fights, USUAL_RISK));
    open_section(
        page, "Matchups", "",
        "How often the robots of a row beat those of a column, on either side. Draws make up the rest.");
    add_heat_card(&map, "Wins", &page->body);
}

static void add_mix(const Summary *summary, int first, int end, Text *out) {
    const Observation *actions = summary->observations.items;
    int64_t most = 1;
    for (int i = first; i < end; i++)
        most = actions[i].count > most ? actions[i].count : most;
    open_card(out, actions[first].robot.text, false);
    text_add(out, "<table class=\"mix\">");
    for (int i = first; i < end; i++) {
        text_add(out, "<tr><td>");
        escape_xml(out, actions[i].subject.text);
        if (actions[i].count == 0)
            text_add(out, "</td><td><em>never chosen</em></td><td></td></tr>");
        else
            text_format(
                out, "</td><td title=\"%lld times\"><i style=\"width:%.1f%%\"></i></td><td>%.1f%%</td></tr>",
                (long long)actions[i].count, 100 * (double)actions[i].count / (double)most,
                100 * summary_action_share(summary, i));
    }
    text_add(out, "</table></div>");
}

static void add_behaviour(Page *page) {
    const Summary *summary = page->summary;
    const Observations *seen = &summary->observations;
    Text *out = &page->body;
    StringList sentences = {0};
    findings_describe(seen, summary->spreads.items, &sentences);
    if (sentences.count == 0)
        strings_add(&sentences, "Every action was chosen, and no agent was stuck, flipping or starved.");
    open_section(page, "Behaviour", "",
                 "What looks like a fault, and each robot's mix of the actions that it started.");
    open_card(out, "Behaviour check", false);
    add_sentences(&sentences, out);
    text_add(out, "</div><div class=\"cards small\">");
    for (int first = 0; first < seen->count; first++) {
        int end = observations_end_of_actions(seen, first);
        if (end > first) add_mix(summary, first, end, out);
        first = int_max(first, end - 1);
    }
    text_add(out, "</div>");
    strings_free(&sentences);
}

static void add_numbers(Page *page) {
    const Summary *summary = page->summary;
    Text rows = {0};
    open_section(page, "Numbers", "", "Each combination of values on its own.");
    text_format(&page->body, "<details class=\"card\"><summary>%s%d combinations</summary>",
                summary->combinations.count > ROWS_MOST ? "The first " : "All ",
                int_min(summary->combinations.count, ROWS_MOST));
    IntList measures = {0};
    summary_pick_varying(summary, 0, summary->measures.count, SERIES_MOST + METRIC_CHARTS_MOST, &measures);
    report_combinations(summary, measures.items, measures.count, ROWS_MOST, &rows);
    LIST_FREE(measures);
    add_table(&rows, &page->body);
    text_add(&page->body, "</details>");
}

static void add_sections(Page *page) {
    const Summary *summary = page->summary;
    int metrics = summary_seconds(summary) + 1;
    summary_pick_varying(summary, 0, summary->teams, HEAT_TEAMS_MOST, &page->outcomes);
    summary_pick_varying(summary, summary->teams, metrics, metrics, &page->outcomes);
    summary_pick_varying(summary, metrics, summary->measures.count, METRIC_CHARTS_MOST, &page->metrics);
    if (page->outcomes.count + page->metrics.count == 0) LIST_PUSH(page->outcomes, summary_seconds(summary));
    add_outcome(page);
    for (int axis = 0; axis < summary->results->axes.count; axis++)
        if (summary->orders[axis].count > 1) add_curves(page, axis);
    add_pairs(page);
    if (summary_has_matchups(summary)) add_matchups(page);
    if (summary->observations.count > 0) add_behaviour(page);
    if (summary->results->axes.count > 0) add_numbers(page);
}

void report_html(const Summary *summary, Text *out) {
    const char *title = *summary->results->scenario.text ? summary->results->scenario.text : "A sweep";
    Page page = {.summary = summary};
    add_alerts(summary, &page.body);
    if (summary->total.runs > summary->total.failed) add_sections(&page);
    text_add(out, "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
                  "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>");
    escape_xml(out, title);
    text_format(out, " - spar report</title>\n<style>\n%s</style></head>\n<body><header><div><h1>", STYLE);
    escape_xml(out, title);
    text_add(out, "</h1><p>");
    report_count_runs(summary, out);
    if (summary->combinations.count > 1)
        text_format(out, ", over %d combinations of values", summary->combinations.count);
    text_format(
        out,
        ". Ranges, bands and whiskers are 95%% intervals.</p><nav>%s</nav></div></header>\n<main>%s</main>\n",
        text_string(&page.links), text_string(&page.body));
    text_add(
        out,
        "<footer>Made by spar. Shares have Wilson intervals, and means Student's.</footer></body></html>\n");
    text_free(&page.body);
    text_free(&page.links);
    LIST_FREE(page.outcomes);
    LIST_FREE(page.metrics);
}
