#include "lab/reports/charts.h"

#include "base/escape.h"

enum { WIDTH = 480, HEIGHT = 270, LEFT = 54, RIGHT = WIDTH - 18, TOP = 12, BOTTOM = HEIGHT - 46 };
enum { LABELS_MOST = 11, MARKERS_MOST = 40, BINS = 20 };

static const char BLUE[] = "#0072b2", RED[] = "#d55e00", GREEN[] = "#009e73", GREY[] = "#80868f";

const char *chart_color(const Summary *summary, int measure) {
    static const char *const OTHERS[] = {"#e69f00", "#56b4e9", "#cc79a7", "#000000", "#c7b800"};
    static const char *const NAMED[][2] = {{"red", RED}, {"blue", BLUE}, {"green", GREEN}};
    if (measure >= summary->teams) return measure == summary_draws(summary) ? GREY : "#44527a";
    for (int i = 0; i < COUNT_OF(NAMED); i++)
        if (string_equal_caseless(summary_team(summary, measure), NAMED[i][0])) return NAMED[i][1];
    return OTHERS[measure % COUNT_OF(OTHERS)];
}

// A range of values, widened to round marks.
typedef struct {
    double low, high, step;
} Scale;

static Scale scale_over(double low, double high, int marks) {
    low = clamp(low, -1e300, 1e300);
    high = clamp(high, -1e300, 1e300);
    if (!(low <= high)) return (Scale){0, 1, 0.5};
    double least = greater(fabs(high) * 1e-4, 1e-9),
           pad = high - low < least ? greater(fabs(high) / 10, 1) : 0;
    double rough = (high - low + 2 * pad) / marks, unit = pow(10, floor(log10(rough)));
    double step = unit * (rough > 5 * unit ? 10 : rough > 2 * unit ? 5 : rough > unit ? 2 : 1);
    return (Scale){floor((low - pad) / step) * step, ceil((high + pad) / step) * step, step};
}

static double place_on(Scale scale, double value, double from, double to) {
    return from + (to - from) * clamp((value - scale.low) / (scale.high - scale.low), 0, 1);
}

static double height_of(Scale scale, double value) {
    return place_on(scale, value, BOTTOM, TOP);
}

static int count_marks(Scale scale) {
    return (int)floor((scale.high - scale.low) / scale.step + 1.5);
}

static double mark_at(Scale scale, int mark) {
    return (floor(scale.low / scale.step + 0.5) + mark) * scale.step + 0.0;
}

static void open_chart(Scale scale, bool in_per_cent, const char *across, Text *out) {
    text_format(out, "<svg viewBox=\"0 0 %d %d\" role=\"img\">", WIDTH, HEIGHT);
    for (int mark = 0; mark < count_marks(scale); mark++) {
        double value = mark_at(scale, mark), y = height_of(scale, value);
        text_format(out,
                    "<path class=\"grid\" d=\"M%d %.1fH%d\"/><text x=\"%d\" y=\"%.1f\" "
                    "text-anchor=\"end\">%.6g%s</text>",
                    LEFT, y, RIGHT, LEFT - 8, y + 4, in_per_cent ? value * 100 : value,
                    in_per_cent ? "%" : "");
    }
    text_format(out, "<text class=\"axis\" x=\"%d\" y=\"%d\" text-anchor=\"middle\">", (LEFT + RIGHT) / 2,
                HEIGHT - 6);
    escape_xml(out, across);
    text_add(out, "</text>");
}

static void add_label(double x, const char *label, Text *out) {
    text_format(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">", x, BOTTOM + 18);
    escape_xml(out, label);
    text_add(out, "</text>");
}

static void add_number_labels(Scale scale, Text *out) {
    for (int mark = 0; mark < count_marks(scale); mark++)
        text_format(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%.6g</text>",
                    place_on(scale, mark_at(scale, mark), LEFT, RIGHT), BOTTOM + 18, mark_at(scale, mark));
}

typedef struct {
    const Summary *summary;
    const Groups *groups;
    int axis, first, count;
    Scale across, up;
    LIST(Estimate) points; // of the measure being drawn
} Plot;

static double value_at(const Plot *plot, int rank) {
    return strtod(summary_value(plot->summary, plot->axis, rank), NULL);
}

// Words get a slot each, in which the measures stand side by side.
static double x_of(const Plot *plot, int rank, double series) {
    if (plot->summary->numeric[plot->axis]) return place_on(plot->across, value_at(plot, rank), LEFT, RIGHT);
    double slot = (double)(RIGHT - LEFT) / plot->groups->count;
    return LEFT + slot * (rank + 0.5) +
           (series - (plot->count - 1) / 2.0) * lesser(12, slot / (plot->count + 1));
}

static void add_marker(int series, double x, double y, Text *out) {
    static const char *const SHAPES[] = {"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-3.5-3.5h7v7h-7z",
                                         "m0-5 4.5 8h-9z", "m0-5 5 5-5 5-5-5z", "m0 5 4.5-8h-9z"};
    text_format(out, "<path class=\"marker\" d=\"M%.1f %.1f%s\">", x, y, SHAPES[series % COUNT_OF(SHAPES)]);
}

// Joins the points that have a value: their middles, or with `as_band` round the ends of their intervals.
static void add_outline(const Plot *plot, bool as_band, Text *out) {
    int count = plot->points.count;
    text_format(out, "<path class=\"%s\" d=\"", as_band ? "band" : "line");
    for (int i = 0, joined = 0; i < (as_band ? 2 * count : count); i++) {
        int rank = i < count ? i : 2 * count - 1 - i;
        Estimate point = plot->points.items[rank];
        double value = !as_band ? point.value : i < count ? point.high : point.low;
        if (isfinite(value))
            text_format(out, "%c%.1f %.1f", joined++ > 0 ? 'L' : 'M', x_of(plot, rank, 0),
                        height_of(plot->up, value));
    }
    text_add(out, "\"/>");
}

static void add_point(const Plot *plot, int series, int rank, Text *out) {
    const Measure *measure = &plot->summary->measures.items[plot->first + series];
    Estimate point = plot->points.items[rank];
    double x = x_of(plot, rank, series);
    if (!plot->summary->numeric[plot->axis] && isfinite(point.low) && isfinite(point.high))
        text_format(out, "<path class=\"line\" d=\"M%.1f %.1fV%.1f\"/>", x, height_of(plot->up, point.low),
                    height_of(plot->up, point.high));
    add_marker(series, x, height_of(plot->up, point.value), out);
    text_add(out, "<title>");
    escape_xml(out, measure->name.text);
    text_add(out, " at ");
    escape_xml(out, summary_value(plot->summary, plot->axis, rank));
    text_add(out, ": ");
    measure_add_estimate(measure, point, out);
    text_add(out, "</title></path>");
}

static void add_series(Plot *plot, int series, Text *out) {
    bool numeric = plot->summary->numeric[plot->axis];
    plot->points.count = 0;
    for (int rank = 0; rank < plot->groups->count; rank++)
        LIST_PUSH(plot->points,
                  group_estimate(plot->summary, &plot->groups->items[rank], plot->first + series));
    text_format(out, "<g color=\"%s\">", chart_color(plot->summary, plot->first + series));
    if (numeric) {
        add_outline(plot, true, out);
        add_outline(plot, false, out);
    }
    for (int rank = 0; rank < plot->points.count; rank += numeric ? 1 + plot->points.count / MARKERS_MOST : 1)
        if (isfinite(plot->points.items[rank].value)) add_point(plot, series, rank, out);
    text_add(out, "</g>");
}

static Scale scale_of_means(const Plot *plot) {
    double low = INFINITY, high = -INFINITY;
    for (int rank = 0; rank < plot->groups->count; rank++) {
        Estimate point = group_estimate(plot->summary, &plot->groups->items[rank], plot->first);
        low = fmin(low, fmin(point.value, point.low));
        high = fmax(high, fmax(point.value, point.high));
    }
    return scale_over(low, high, 5);
}

static void add_legend(const Plot *plot, Text *out) {
    text_add(out, "<p class=\"legend\">");
    for (int series = 0; series < plot->count; series++) {
        text_format(out, "<span><svg viewBox=\"0 0 12 12\" color=\"%s\">",
                    chart_color(plot->summary, plot->first + series));
        add_marker(series, 6, 6, out);
        text_add(out, "</path></svg>");
        escape_xml(out, plot->summary->measures.items[plot->first + series].name.text);
        text_add(out, "</span>");
    }
    text_add(out, "</p>");
}

void chart_curves(const Summary *summary, const Groups *groups, int axis, int first, int count, Text *out) {
    Plot plot = {.summary = summary, .groups = groups, .axis = axis, .first = first, .count = count};
    bool shares = measure_is_share(&summary->measures.items[first]);
    plot.up = shares ? (Scale){0, 1, 0.25} : scale_of_means(&plot);
    open_chart(plot.up, shares, summary->results->axes.items[axis].path, out);
    if (summary->numeric[axis]) {
        plot.across = scale_over(value_at(&plot, 0), value_at(&plot, groups->count - 1), 8);
        add_number_labels(plot.across, out);
    }
    for (int rank = 0; !summary->numeric[axis] && rank < groups->count;
         rank += 1 + groups->count / LABELS_MOST)
        add_label(x_of(&plot, rank, (count - 1) / 2.0), summary_value(summary, axis, rank), out);
    for (int series = count - 1; series >= 0; series--)
        add_series(&plot, series, out);
    text_add(out, "</svg>");
    if (count > 1) add_legend(&plot, out);
    LIST_FREE(plot.points);
}

void chart_histogram(const Summary *summary, int measure, Text *out) {
    const Measure *counted = &summary->measures.items[measure];
    const Results *results = summary->results;
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < results->rows.count; i++) {
        low = fmin(low, measure_of(counted, &results->rows.items[i]));
        high = fmax(high, measure_of(counted, &results->rows.items[i]));
    }
    Scale across = scale_over(low, high, 8);
    int marks = count_marks(across) - 1, bins = marks * (marks <= BINS / 4 ? 4 : 2), counts[2 * BINS] = {0},
        tallest = 4;
    for (int i = 0; i < results->rows.count; i++) {
        double value = measure_of(counted, &results->rows.items[i]);
        if (!isnan(value))
            tallest = int_max(tallest, ++counts[int_min((int)place_on(across, value, 0, bins), bins - 1)]);
    }
    Scale up = scale_over(0, tallest, 4);
    open_chart(up, false, counted->name.text, out);
    add_number_labels(across, out);
    for (int bin = 0; bin < bins; bin++) {
        double width = (double)(RIGHT - LEFT) / bins, top = height_of(up, counts[bin]);
        text_format(out,
                    "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"><title>%d "
                    "runs</title></rect>",
                    LEFT + bin * width + 1, top, width - 2, BOTTOM - top, chart_color(summary, measure),
                    counts[bin]);
    }
    text_add(out, "</svg>");
}
