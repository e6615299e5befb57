#include "lab/reports/reports.h"

void report_change(Data *data, const Difference *difference) {
    static const char *const VERDICTS[] = {"same", "noise", "lower", "higher"};
    report_estimate(data, "change", difference->change);
    data_string(data, "verdict", VERDICTS[difference->verdict]);
}

static void add_differences(Data *data, const Comparison *comparison) {
    data_open(data, "measures", DATA_DICTIONARY);
    for (int i = 0; i < comparison->differences.count; i++) {
        const Difference *difference = &comparison->differences.items[i];
        if (difference->pairs == 0) continue;
        data_open(data, difference->measure.name.text, DATA_RECORD);
        data_number(data, "before", difference->before);
        data_number(data, "after", difference->after);
        report_change(data, difference);
        data_close(data);
    }
    data_close(data);
}

static void add_command(Data *data, const char *key, const Runner *runner, int64_t seed, Tick pause_at) {
    Text command = {0};
    runner_command(runner, "play", seed, pause_at, &command);
    data_string(data, key, command.bytes);
    text_free(&command);
}

static void add_divergence(Data *data, const Divergence *divergence, const Runner runners[2]) {
    data_open(data, "first_difference", DATA_RECORD);
    data_integer(data, "seed", divergence->seed);
    data_integer(data, "tick", divergence->tick);
    if (divergence->agent) data_integer(data, "agent", divergence->agent);
    if (divergence->agent) data_string(data, "robot", divergence->robot.text);
    for (int i = 0; i < 2; i++) {
        data_open(data, i == 0 ? "before" : "after", DATA_RECORD);
        add_command(data, "command", &runners[i], divergence->seed, 0);
        if (divergence->agent) data_string(data, "decision", text_string(&divergence->choices[i]));
        data_close(data);
    }
    data_close(data);
}

void report_comparison(Data *data, const Comparison *comparison, const Divergence *divergence,
                       const Runner runners[2]) {
    data_integer(data, "seeds", comparison->seeds);
    data_integer(data, "failed", comparison->seeds - comparison->pairs);
    data_integer(data, "changed", comparison->changed);
    data_flag(data, "different", comparison->real > 0);
    data_open(data, "timeouts", DATA_RECORD);
    data_integer(data, "before", comparison->timeouts[0]);
    data_integer(data, "after", comparison->timeouts[1]);
    data_close(data);
    add_differences(data, comparison);
    if (divergence->found)
        add_divergence(data, divergence, runners);
    else
        data_string(data, "first_difference", NULL);
    data_begin_details(data);
    data_open(data, "is_share", DATA_DICTIONARY);
    for (int i = 0; i < comparison->differences.count; i++) {
        const Measure *measure = &comparison->differences.items[i].measure;
        data_flag(data, measure->name.text, measure_is_share(measure));
    }
    data_close(data);
    data_open(data, "paused_commands", DATA_LIST);
    for (int i = 0; divergence->found && i < 2; i++)
        add_command(data, NULL, &runners[i], divergence->seed, divergence->tick + 1);
    data_close(data);
}

void report_comparison_basis(Data *data, const Comparison *comparison, const Summary versions[2],
                             const Conditions *conditions) {
    data_open(data, "basis", DATA_RECORD);
    report_conditions(data, conditions, NULL);
    report_runs(data, &versions[0]);
    report_robots(data, "robots_after", &versions[1].observations, versions[1].spreads.items);
    data_open(data, "unjudged", DATA_LIST);
    if (comparison->pairs < comparison->seeds)
        report_doubt(data, "the %d seeds on which a version failed", comparison->seeds - comparison->pairs);
    report_doubt_of_timeouts(data, &versions[0], comparison->timeouts[0] + comparison->timeouts[1]);
    for (int i = 0; comparison->pairs > 0 && i < comparison->differences.count; i++) {
        const Difference *difference = &comparison->differences.items[i];
        if (difference->pairs < comparison->pairs)
            report_doubt(data, "%s on the %d seeds on which a version lacks it",
                         difference->measure.name.text, comparison->pairs - difference->pairs);
    }
    data_close(data);
    data_close(data);
}
