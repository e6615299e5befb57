// The input is a sweep's CSV. What reads is reported in every form.
#include "fuzz.h"
#include "lab/reports/report.h"
#include "lab/results/merge.h"
#include "lab/results/results_csv.h"

static void report(Results *results, Summary *summary) {
    Text out = {0};
    summary_make(summary, results);
    report_text(summary, &out);
    report_json(summary, &out);
    report_html(summary, &out);
    require(out.length > 0);
    text_free(&out);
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
