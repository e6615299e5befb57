#include "lab/reports/charts.h"

#include "base/escape.h"

// Past this many columns a cell has no room for its interval, which stays in its tooltip.
enum { ROOMY_COLUMNS = 8 };

// From white towards a colour. The text turns white where that gives it more contrast.
static void add_shade(const int color[3], double depth, Text *out) {
    static const double BRIGHTNESS[] = {0.2126, 0.7152, 0.0722}, EVEN_CONTRAST = 0.18;
    double luminance = 0;
    text_add(out, " style=\"background:#");
    for (int i = 0; i < 3; i++) {
        double channel = 250 + (color[i] - 250) * depth;
        luminance += BRIGHTNESS[i] * pow(channel / 255, 2.2);
        text_format(out, "%02x", (unsigned)channel);
    }
    text_add(out, luminance < EVEN_CONTRAST ? ";color:#fff\"" : ";color:#000\"");
}

static void add_cell(const HeatMap *map, Estimate cell, double low, double high, Text *out) {
    static const int BROWN[] = {130, 72, 6}, GREEN[] = {0, 94, 88}, NAVY[] = {42, 58, 110};
    if (!isfinite(cell.value)) {
        text_add(out, "<td class=\"none\"></td>");
        return;
    }
    text_add(out, "<td");
    if (measure_is_share(map->measure))
        add_shade(cell.value < 0.5 ? BROWN : GREEN, fabs(2 * cell.value - 1), out);
    else
        add_shade(NAVY, high > low ? (cell.value / 2 - low / 2) / greater(high / 2 - low / 2, 1e-300) : 0,
                  out);
    Text words = {0};
    measure_add_estimate(map->measure, cell, &words);
    const char *whole = text_string(&words);
    int value_length = (int)strcspn(whole, " ");
    text_format(out, " title=\"%s\">%.*s", whole, value_length, whole);
    if (map->columns.count <= ROOMY_COLUMNS && value_length < words.length)
        text_format(out, "<small>%.*s</small>", words.length - value_length - 3, whole + value_length + 2);
    text_add(out, "</td>");
    text_free(&words);
}

static void add_heading(const char *attributes, const char *label, Text *out) {
    text_format(out, "<th %s>", attributes);
    escape_xml(out, label);
    text_add(out, "</th>");
}

void chart_heat_map(const HeatMap *map, Text *out) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < map->cells.count; i++) {
        if (!isfinite(map->cells.items[i].value)) continue;
        low = lesser(low, map->cells.items[i].value);
        high = greater(high, map->cells.items[i].value);
    }
    text_format(out,
                "<div class=\"scroll\"><table class=\"heat\"><tr><th></th><th class=\"axis\" colspan=\"%d\">",
                map->columns.count);
    escape_xml(out, map->across);
    text_add(out, "</th></tr><tr>");
    add_heading("class=\"axis\"", map->down, out);
    for (int column = 0; column < map->columns.count; column++)
        add_heading("scope=\"col\"", map->columns.items[column], out);
    for (int row = 0; row < map->rows.count; row++) {
        text_add(out, "</tr>\n<tr>");
        add_heading("scope=\"row\"", map->rows.items[row], out);
        for (int column = 0; column < map->columns.count; column++)
            add_cell(map, map->cells.items[row * map->columns.count + column], low, high, out);
    }
    text_add(out, "</tr></table></div>");
}
