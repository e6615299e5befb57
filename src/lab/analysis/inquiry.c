#include "lab/analysis/inquiry.h"

#include "lab/analysis/stats.h"
#include "script/study.h"

static int64_t take_values(Runner *runner, const Bout *bout) {
    for (int axis = 0; axis < bout->values.count; axis++)
        runner_set_varied(runner, axis, bout->values.items[axis]);
    return bout->seed;
}

static int64_t prepare_bout(void *bouts, Runner *runner, int job) {
    return take_values(runner, &((const Bouts *)bouts)->items[job]);
}

static bool is_sound(void *bouts, int job, Row *row) {
    (void)bouts, (void)job;
    return row->ok;
}

static void add_run(Data *data, const Results *results, const Row *row) {
    data_open(data, NULL, DATA_RECORD);
    data_string(data, "winner", row->winner == NO_TEAM ? NULL : word_at(&results->teams, row->winner));
    data_integer(data, "ticks", row->ticks);
    if (!row->ok) data_string(data, "error", row->error.bytes);
    data_flag(data, "timed_out", row->timed_out);
    text_add_bytes(&data->bytes, row->findings.bytes, (size_t)row->findings.length);
    data_open(data, "metrics", DATA_RECORD);
    for (int column = 0; column < results->columns.count; column++)
        if (results->columns.items[column].is_metric)
            data_number(data, results_metric_name(results, column), row_figure(row, column));
    data_close(data);
    data_close(data);
}

static bool fight(void *context, const char *activity, const Bouts *bouts, Data *answer, Fault *fault) {
    Runner *runner = context;
    Results results = {0};
    if (bouts->count > 0)
        runner_run(runner,
                   &(Batch){activity, bouts->count, (void *)bouts, prepare_bout,
                            runner->seeks_failures ? NULL : is_sound},
                   &results);
    data_open(answer, "runs", DATA_LIST);
    for (int i = 0; i < results.rows.count; i++)
        add_run(answer, &results, &results.rows.items[i]);
    data_close(answer);
    const Row *last = results.rows.count > 0 ? &LIST_LAST(results.rows) : NULL;
    bool ran = !last || last->ok || runner->seeks_failures ||
               fault_set(fault, "", 0, "a fight failed\n%s\n  to reproduce: %s", last->error.bytes,
                         last->command.bytes);
    results_free(&results);
    return ran;
}

static void write_command(void *runner, const char *verb, const Bout *bout, int64_t pause_at, Text *out) {
    runner_command(runner, verb, take_values(runner, bout), pause_at, out);
}

static void estimate(double successes, int trials, Data *answer) {
    Estimate share = estimate_share(successes, trials, USUAL_RISK);
    data_number(answer, "value", share.value);
    data_number(answer, "low", share.low);
    data_number(answer, "high", share.high);
}

bool inquiry_run(Runner *runner, const char *shipped, const char *study, const Data *brief, Data *result,
                 Fault *fault) {
    return study_conduct(&(Study){shipped, study, brief, runner, fight, write_command, estimate}, result,
                         fault);
}
