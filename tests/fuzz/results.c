// The input is a sweep's CSV. What reads is reported in every form.
#include "../present_sweep.h"
#include "fuzz.h"
#include "lab/results/merge.h"
#include "lab/results/results_csv.h"

static void report(Results *results, Summary *summary) {
    Fault fault;
    summary_make(summary, results);
    require(present_sweep(summary, &fault));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text bytes = text_of(data, size);
    Results results = {0};
    Summary summary = {0};
    Fault fault = {0};
    bool read = results_read(&results, "f.csv", &bytes, &summary.notes, &fault);
    require(read || *fault.message);
    if (read && results.rows.count > 0 && merge_results(&results, &summary.problems, &summary.notes, &fault))
        report(&results, &summary);
    summary_free(&summary);
    results_free(&results);
    text_free(&bytes);
    return 0;
}
