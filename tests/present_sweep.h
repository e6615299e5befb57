// Puts a sweep into every form of report.
#pragma once

#include "base/json.h"
#include "lab/reports/reports.h"
#include "script/report.h"

static inline bool present_sweep(const Summary *summary, Fault *fault) {
    Data full = {0}, charted = {0};
    Text out = {0};
    report_sweep(&full, summary, SWEEP_IN_FULL);
    report_sweep(&charted, summary, SWEEP_WITH_CHARTS);
    json_write(&full, &out);
    bool presented = report_render(SPAR_SHIPPED, "sweep_text", &charted, &out, fault) &&
                     report_render(SPAR_SHIPPED, "warnings_text", &full, &out, fault) &&
                     report_render(SPAR_SHIPPED, "sweep_html", &charted, &out, fault) &&
                     string_ends_with(out.bytes, "</html>\n");
    data_free(&full);
    data_free(&charted);
    text_free(&out);
    return presented;
}
