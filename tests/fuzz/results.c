// The input is a sweep's CSV. What reads is reported in every form.
#include "fuzz.h"
#include "lab/reports/report.h"
#include "lab/results/merge.h"
#include "lab/results/results_csv.h"

static void report(Results *results, Digest *digest) {
    Text out = {0};
    digest_make(digest, results);
    report_text(digest, &out);
    report_json(digest, &out);
    report_html(digest, &out);
    require(out.length > 0);
    text_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text bytes = text_of(data, size);
    Results results = {0};
    Digest digest = {0};
    Fault fault = {0};
    bool read = results_read(&results, "f.csv", &bytes, &digest.notes, &fault);
    require(read || *fault.message);
    if (read && results.rows.count > 0 && merge_results(&results, &digest.problems, &digest.notes, &fault))
        report(&results, &digest);
    digest_free(&digest);
    results_free(&results);
    text_free(&bytes);
    return 0;
}
