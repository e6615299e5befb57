#include "base/escape.h"
#include "lab/analysis/tuning.h"
#include "lab/reports/columns.h"
#include "lab/runs/command_line.h"

static const Setting *setting_of(const Tuning *tuning, int axis) {
    const Settings *settings = &tuning->runner->settings;
    return &settings->items[settings->count - tuning->ranges->count + axis];
}

// Whether the confirming runs rule out that the values meet the target.
static bool is_clearly_missed(const Target *target) {
    return isnan(target->found.value) || target->found.high < target->goal - target->tolerance ||
           target->found.low > target->goal + target->tolerance;
}

static const char *verdict_of(const Tuning *tuning) {
    for (int i = 0; i < tuning->targets.count; i++)
        if (is_clearly_missed(&tuning->targets.items[i])) return "out_of_reach";
    return tuning_has_succeeded(tuning) ? "met" : "narrowly_missed";
}

static void add_values(const Tuning *tuning, Text *out) {
    Text rows = {0};
    for (int axis = 0; axis < tuning->ranges->count; axis++) {
        double at = tuning->best[axis];
        columns_add_cell(&rows, setting_of(tuning, axis)->path);
        text_format(&rows, "%s\t%s\n", setting_of(tuning, axis)->value,
                    at <= 0   ? "the bottom of its range"
                    : at >= 1 ? "the top of its range"
                              : "");
    }
    columns_align(&rows, out);
}

static void add_targets(const Tuning *tuning, Text *out) {
    Text rows = {0};
    text_format(&rows, "target\twanted\ton %d fresh seeds\n", tuning->seeds);
    for (int i = 0; i < tuning->targets.count; i++) {
        const Target *target = &tuning->targets.items[i];
        bool is_share = measure_is_share(&target->measure);
        double unit = is_share ? 100 : 1;
        columns_add_cell(&rows, target->measure.name.text);
        text_format(&rows, "%.10g%s +-%.10g\t", target->goal * unit, is_share ? "%" : "",
                    target->tolerance * unit);
        measure_add_estimate(&target->measure, target->found, &rows);
        text_format(&rows, "\t%s\n", target_is_met(target) ? "met" : "MISSED");
    }
    columns_align(&rows, out);
}

void tuning_text(const Tuning *tuning, Text *out) {
    text_format(out, "%s: searched with %d runs; 95%% intervals in brackets\n\n", tuning->scenario.text,
                tuning->searched);
    add_values(tuning, out);
    add_targets(tuning, out);
    if (tuning_has_succeeded(tuning))
        text_add(out, "These values meet every target. To use them:\n ");
    else if (strcmp(verdict_of(tuning), "out_of_reach") == 0)
        text_add(out, "That looks out of reach within these ranges. Widen them, or vary something else. The "
                      "nearest found:\n ");
    else
        text_add(out, "That is a narrow miss, which may be luck. Try more --seeds, or a wider tolerance. The "
                      "nearest found:\n ");
    for (int axis = 0; axis < tuning->ranges->count; axis++)
        command_line_add_setting(setting_of(tuning, axis), out);
    text_add(out, "\n");
}

void tuning_json_members(const Tuning *tuning, Text *out) {
    text_format(out, "\"verdict\":\"%s\",\"searched\":%d,\"seeds\":%d,\"values\":{", verdict_of(tuning),
                tuning->searched, tuning->seeds);
    for (int axis = 0; axis < tuning->ranges->count; axis++) {
        text_add(out, axis > 0 ? "," : "");
        escape_json(out, setting_of(tuning, axis)->path);
        text_format(out, ":%s", setting_of(tuning, axis)->value);
    }
    text_add(out, "},\"targets\":{");
    for (int i = 0; i < tuning->targets.count; i++) {
        const Target *target = &tuning->targets.items[i];
        text_add(out, i > 0 ? "," : "");
        escape_json(out, target->measure.name.text);
        number_json(":{\"wanted\":", target->goal, out);
        number_json(",\"tolerance\":", target->tolerance, out);
        text_format(out, ",\"met\":%s,\"found\":", target_is_met(target) ? "true" : "false");
        estimate_json(target->found, out);
        text_add(out, "}");
    }
    text_add(out, "}");
}
