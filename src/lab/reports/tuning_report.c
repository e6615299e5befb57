#include "lab/reports/reports.h"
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

static void add_targets(Data *data, const Tuning *tuning) {
    data_open(data, "targets", DATA_DICTIONARY);
    for (int i = 0; i < tuning->targets.count; i++) {
        const Target *target = &tuning->targets.items[i];
        data_open(data, target->measure.name.text, DATA_RECORD);
        data_number(data, "wanted", target->goal);
        data_number(data, "tolerance", target->tolerance);
        data_flag(data, "met", target_is_met(target));
        report_estimate(data, "found", target->found);
        data_close(data);
    }
    data_close(data);
}

static void add_details(Data *data, const Tuning *tuning) {
    Text options = {0};
    data_string(data, "scenario", tuning->scenario.text);
    data_open(data, "is_share", DATA_RECORD);
    for (int i = 0; i < tuning->targets.count; i++)
        data_flag(data, tuning->targets.items[i].measure.name.text,
                  measure_is_share(&tuning->targets.items[i].measure));
    data_close(data);
    data_open(data, "settings", DATA_DICTIONARY);
    for (int axis = 0; axis < tuning->ranges->count; axis++) {
        data_open(data, setting_of(tuning, axis)->path, DATA_RECORD);
        data_string(data, "digits", setting_of(tuning, axis)->value);
        data_number(data, "place", tuning->best[axis]);
        data_close(data);
        command_line_add_setting(setting_of(tuning, axis), &options);
    }
    data_close(data);
    data_string(data, "options", text_string(&options));
    text_free(&options);
}

static void add_doubts(Data *data, const Target *target, int seeds) {
    const char *name = target->measure.name.text;
    bool is_sure = target->found.low >= target->goal - target->tolerance &&
                   target->found.high <= target->goal + target->tolerance;
    if (target->runs < seeds)
        report_doubt(data, "%s in the %d runs that lack it", name, seeds - target->runs);
    if (target_is_met(target) && !is_sure)
        report_doubt(
            data,
            "whether %s stays within its tolerance, since its interval does not; more --seeds would tell",
            name);
}

static void add_basis(Data *data, const Tuning *tuning, const Conditions *conditions, int timeouts) {
    Summary summary = {0};
    summary_make(&summary, &tuning->confirming);
    data_open(data, "basis", DATA_RECORD);
    report_conditions(data, conditions, NULL);
    report_runs(data, &summary);
    data_open(data, "unjudged", DATA_LIST);
    report_doubt_of_timeouts(data, &summary, timeouts);
    for (int i = 0; i < tuning->targets.count; i++)
        add_doubts(data, &tuning->targets.items[i], tuning->seeds);
    data_close(data);
    data_close(data);
    summary_free(&summary);
}

void report_tuning(Data *data, const Tuning *tuning, const Conditions *conditions, bool written) {
    int timeouts = rows_count_timeouts(tuning->confirming.rows.items, tuning->confirming.rows.count);
    data_string(data, "verdict", verdict_of(tuning));
    data_integer(data, "searched", tuning->searched);
    data_integer(data, "seeds", tuning->seeds);
    data_open(data, "values", DATA_RECORD);
    for (int axis = 0; axis < tuning->ranges->count; axis++)
        data_number(data, setting_of(tuning, axis)->path, strtod(setting_of(tuning, axis)->value, NULL));
    data_close(data);
    add_targets(data, tuning);
    data_flag(data, "written", written);
    data_integer(data, "timeouts", timeouts);
    add_basis(data, tuning, conditions, timeouts);
    data_begin_details(data);
    add_details(data, tuning);
}
