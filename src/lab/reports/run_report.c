// One fight's outcome, what the behaviour check has seen, and the results of tests.
#include <inttypes.h>
#include <stdio.h>

#include "lab/reports/reports.h"

static void add_figures(Data *data, const char *key, const Figures *figures) {
    data_open(data, key, DATA_DICTIONARY);
    for (int i = 0; i < figures->count; i++)
        data_number(data, figures->items[i].name.text, figures->items[i].value);
    data_close(data);
}

void report_outcome(Data *data, const Outcome *outcome) {
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, outcome->hash);
    data_string(data, "scenario", outcome->scenario.text);
    data_integer(data, "seed", outcome->seed);
    data_integer(data, "ticks", outcome->ticks);
    data_string(data, "hash", hash);
    data_string(data, "winner", *outcome->winner.text ? outcome->winner.text : NULL);
    add_figures(data, "alive", &outcome->alive);
    add_figures(data, "metrics", &outcome->metrics);
    data_flag(data, "timed_out", outcome->timed_out);
}

// Of an action that the robot never started, how often it was chosen all the same.
static int64_t times_chosen(const Observations *observations, const Observation *action) {
    Observation key = *action;
    key.kind = OBSERVED_CHOSEN;
    const Observation *chosen = LIST_FIND(*observations, &key, observation_compare);
    return chosen && action->count == 0 ? chosen->count : 0;
}

// The starts, or else the choices of what was never started.
static void add_actions(Data *data, const Observations *observations, bool only_chosen) {
    const char *robot = NULL;
    data_open(data, only_chosen ? "only_chosen" : "actions", DATA_DICTIONARY);
    for (int i = 0; i < observations->count; i++) {
        const Observation *seen = &observations->items[i];
        if (seen->kind != OBSERVED_ACTION || (only_chosen && times_chosen(observations, seen) == 0)) continue;
        if (!robot || strcmp(robot, seen->robot.text) != 0) {
            if (robot) data_close(data);
            data_open(data, robot = seen->robot.text, DATA_DICTIONARY);
        }
        data_integer(data, seen->subject.text, only_chosen ? times_chosen(observations, seen) : seen->count);
    }
    if (robot) data_close(data);
    data_close(data);
}

static void add_finding(Data *data, const Observation *seen, const Spread *spread) {
    bool unused = seen->kind == OBSERVED_ACTION;
    data_open(data, NULL, DATA_RECORD);
    data_string(data, "kind", unused ? "never_chosen" : OBSERVED_NAMES[seen->kind]);
    data_string(data, "robot", seen->robot.text);
    if (!unused) data_integer(data, "agents", seen->count);
    if (unused) {
        data_string(data, "action", seen->subject.text);
    } else if (spread) {
        data_integer(data, "runs", spread->runs);
        data_string(data, "command", spread->command);
    } else {
        data_integer(data, "agent", seen->agent);
        data_integer(data, "tick", seen->tick);
    }
    data_close(data);
}

// An action that was never chosen, or a trouble that some agent had.
static bool is_finding(const Observations *observations, const Observation *seen) {
    if (seen->kind == OBSERVED_ACTION) return seen->count == 0 && times_chosen(observations, seen) == 0;
    return seen->kind >= OBSERVED_STUCK && seen->count > 0;
}

void report_behaviour(Data *data, const Observations *observations, const Spread *spreads) {
    data_open(data, "behaviour", DATA_RECORD);
    add_actions(data, observations, false);
    for (int i = 0; i < observations->count; i++) {
        if (observations->items[i].kind != OBSERVED_CHOSEN) continue;
        add_actions(data, observations, true);
        break;
    }
    data_open(data, "findings", DATA_LIST);
    for (int i = 0; i < observations->count; i++)
        if (is_finding(observations, &observations->items[i]))
            add_finding(data, &observations->items[i], spreads ? &spreads[i] : NULL);
    data_close(data);
    data_close(data);
}

void report_tests(Data *data, const TestResults *results) {
    int passed = 0;
    for (int i = 0; i < results->count; i++)
        passed += results->items[i].passed;
    data_integer(data, "passed", passed);
    data_integer(data, "failed", results->count - passed);
    data_open(data, "tests", DATA_LIST);
    for (int i = 0; i < results->count; i++) {
        const TestResult *result = &results->items[i];
        data_open(data, NULL, DATA_RECORD);
        data_string(data, "file", result->file);
        data_string(data, "name", result->test.name);
        data_flag(data, "passed", result->passed);
        data_integer(data, "seeds", result->test.seeds);
        data_open(data, "failed_seeds", DATA_LIST);
        for (int seed = 0; seed < result->failed_seeds.count; seed++)
            data_integer(data, NULL, result->failed_seeds.items[seed]);
        data_close(data);
        data_number(data, "seconds", result->seconds);
        data_string(data, "failure", result->passed ? NULL : text_string(&result->failure));
        Text printed = {0};
        text_add_without_nuls(&printed, result->printed.bytes, (size_t)result->printed.length);
        data_string(data, "printed", text_string(&printed));
        text_free(&printed);
        data_close(data);
    }
    data_close(data);
}
