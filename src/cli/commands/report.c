#include <limits.h>

#include "cli/experiment.h"
#include "cli/output.h"
#include "lab/results/merge.h"
#include "lab/results/results_csv.h"

static bool gather(const StringList *paths, Results *results, Summary *summary, Fault *fault) {
    for (int i = 0; i < paths->count; i++)
        if (!results_read_file(results, paths->items[i], &summary->notes, fault)) return false;
    if (results->rows.count == 0) return fault_set(fault, paths->items[0], 0, "there are no runs to report");
    merge_list_shards(results, &summary->shards);
    return merge_results(results, &summary->problems, &summary->notes, fault);
}

static int report(Invocation *invocation) {
    Results results = {0};
    Summary summary = {0};
    Fault fault;
    int status = EXIT_FAILED;
    if (gather(&invocation->operands, &results, &summary, &fault)) {
        summary_make(&summary, &results);
        if (experiment_report(invocation, &summary) && summary.problems.count == 0) status = EXIT_OK;
        experiment_warn(invocation, &summary);
    } else {
        output_fault(&fault);
    }
    summary_free(&summary);
    results_free(&results);
    return status;
}

const Command REPORT_COMMAND = {
    .name = "report",
    .operands = "FILE.csv...",
    .fewest = 1,
    .most = INT_MAX,
    .options = OPTION_HTML | OPTION_JSON,
    .summary = "Merge the results of a sweep or its shards, and print their statistics.",
    .example = "spar report health.csv --html health.html",
    .run = report,
};
