// What a result rests on: its settings, seeds and robots, what was pooled, and what could not be judged.
#include <stdio.h>

#include "lab/reports/reports.h"

static bool is_varied(const Results *results, const char *path) {
    for (int axis = 0; results && axis < results->axes.count; axis++)
        if (strcmp(results->axes.items[axis].path, path) == 0) return true;
    return false;
}

void report_conditions(Data *data, const Conditions *conditions, const Results *results) {
    data_open(data, "settings", DATA_DICTIONARY);
    for (int i = 0; i < conditions->paths.count; i++)
        if (!is_varied(results, conditions->paths.items[i]))
            data_string(data, conditions->paths.items[i], conditions->values.items[i]);
    data_close(data);
    data_number(data, "seconds", conditions->has_seconds ? conditions->seconds : NAN);
}

void report_robots(Data *data, const char *key, const Observations *observations, const Spread *spreads) {
    data_open(data, key, DATA_LIST);
    for (int i = 0; i < observations->count; i++) {
        const Observation *seen = &observations->items[i];
        if (seen->kind != OBSERVED_AGENTS || seen->count == 0) continue;
        int runs = spreads ? spreads[i].runs : 1;
        data_open(data, NULL, DATA_RECORD);
        data_string(data, "robot", seen->robot.text);
        data_string(data, "team", *seen->subject.text ? seen->subject.text : NULL);
        data_number(data, "agents", (double)seen->count / runs);
        data_integer(data, "runs", runs);
        data_close(data);
    }
    data_close(data);
}

static void add_seeds(Data *data, const Summary *summary) {
    const Row *const *rows = summary->by_seed.items;
    int count = 0;
    for (int i = 0; i < summary->by_seed.count; i++)
        count += i == 0 || rows[i]->seed != rows[i - 1]->seed;
    data_open(data, "seeds", DATA_RECORD);
    data_integer(data, "first", count > 0 ? rows[0]->seed : 0);
    data_integer(data, "last", count > 0 ? LIST_LAST(summary->by_seed)->seed : 0);
    data_integer(data, "count", count);
    data_close(data);
}

void report_runs(Data *data, const Summary *summary) {
    add_seeds(data, summary);
    report_robots(data, "robots", &summary->observations, summary->spreads.items);
    data_open(data, "allied", DATA_LIST);
    for (int team = 0; team < summary->teams; team++)
        if (summary->measures.items[team].allied_column >= 0)
            data_string(data, NULL, summary_team(summary, team));
    data_close(data);
    data_open(data, "bystanders", DATA_LIST);
    for (int team = 0; team < summary->teams; team++)
        if (summary->measures.items[team].bystander_column >= 0)
            data_string(data, NULL, summary_team(summary, team));
    data_close(data);
}

void report_doubt(Data *data, const char *format, ...) {
    char sentence[4 * NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    data_string(data, NULL, sentence);
}

void report_doubt_of_timeouts(Data *data, const Summary *summary, int timeouts) {
    if (timeouts > 0 && summary->teams > 1)
        report_doubt(data,
                     "who would have won the %d that ran out of time, and how long they would have lasted",
                     timeouts);
    for (int i = 0; i < summary->observations.count; i++) {
        const Observation *seen = &summary->observations.items[i];
        if (seen->kind == OBSERVED_UNFINISHED && seen->count > 0)
            report_doubt(data,
                         "whether %d of the wins of %s would have held, since time ran out while the script "
                         "was still running",
                         (int)seen->count, seen->subject.text);
    }
}

static void add_sweep_doubts(Data *data, const Summary *summary, const Conditions *conditions) {
    const Group *total = &summary->total;
    int ran = total->runs - total->failed, without_rounds = 0;
    for (int i = 0; i < summary->by_seed.count; i++)
        without_rounds += summary->by_seed.items[i]->ok && summary->by_seed.items[i]->rounds.length == 0;
    data_open(data, "unjudged", DATA_LIST);
    if (total->failed > 0) report_doubt(data, "the %d that failed, which no figure includes", total->failed);
    report_doubt_of_timeouts(data, summary, (int)total->timeouts.all.sum);
    if (!conditions->are_known) report_doubt(data, "the settings, since the file has no commands");
    if (total->timeouts.all.count < ran)
        report_doubt(data, "whether time ran out in %d of the runs, since their file does not say",
                     ran - total->timeouts.all.count);
    if (without_rounds > 0)
        report_doubt(data, "the damage by attack in %d of the runs, since their file does not have it",
                     without_rounds);
    if (summary->matchups.lacks_waves)
        report_doubt(data,
                     "the matchups of those runs, since they ended with different robots, and their file "
                     "does not say who began");
    if (summary->matchups.melees > 0)
        report_doubt(data, "the matchups of the %d rounds that had more than two sides",
                     summary->matchups.melees);
    data_close(data);
}

// The runs of all the sweeps that these rows come from. 0 if a file does not say.
static int64_t count_planned(const Results *results) {
    Words plans = {0};
    int64_t planned = 0;
    for (const Row *row = results->rows.items; row < results->rows.items + results->rows.count; row++) {
        int known = plans.list.count;
        if (words_add(&plans, text_string(&row->sweep)) == known) planned += row->runs;
    }
    words_free(&plans);
    return planned;
}

void report_sweep_basis(Data *data, const Summary *summary, SweepDetail detail) {
    const Results *results = summary->results;
    Conditions conditions = {0};
    for (int i = 0; i < results->rows.count && !conditions.are_known; i++)
        conditions_read(&conditions, text_string(&results->rows.items[i].command));
    data_open(data, "basis", DATA_RECORD);
    report_conditions(data, &conditions, results);
    report_runs(data, summary);
    data_open(data, "pooled", DATA_LIST);
    for (int axis = 0; axis < results->axes.count; axis++)
        if (summary->orders[axis].count > 1) data_string(data, NULL, results->axes.items[axis].path);
    data_close(data);
    const Moments *timeouts = &summary->total.timeouts.all;
    data_number(data, "timeouts", timeouts->count > 0 ? timeouts->sum : NAN);
    int64_t missing = count_planned(results) - summary->total.runs;
    data_integer(data, "missing", missing > 0 ? missing : 0);
    // A whole sweep has the same JSON however it was split.
    data_strings(data, "shards",
                 missing > 0 || detail != SWEEP_IN_FULL ? &summary->shards : &(StringList){0});
    add_sweep_doubts(data, summary, &conditions);
    data_close(data);
    conditions_free(&conditions);
}
