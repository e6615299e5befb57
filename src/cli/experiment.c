#include "cli/experiment.h"

#include <stdio.h>

#include "base/platform.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "lab/reports/reports.h"

Lab experiment_lab(Invocation *invocation) {
    return (Lab){.program = invocation->program,
                 .processes = invocation->jobs > 0 ? (int)invocation->jobs : workers_processor_count(),
                 .match = output_match_options(invocation, NULL, NULL),
                 .on_progress = invocation->on_progress ? invocation->on_progress : progress_show};
}

bool experiment_open(const Invocation *invocation, const Lab *lab, Runner *runner, Fault *fault) {
    *runner = (Runner){.lab = lab};
    text_add(&runner->scenario, invocation->operands.items[0]);
    for (int i = 0; i < invocation->settings.count; i++)
        runner_add_setting(runner, invocation->settings.items[i].path, invocation->settings.items[i].value);
    for (int i = 0; i < invocation->variations.count; i++)
        runner_add_varied(runner, invocation->variations.items[i].path.bytes);
    return project_for_scenario(&runner->project, invocation->operands.items[0], invocation->shipped, fault);
}

bool experiment_all_matched(Runner *runner) {
    return output_all_matched(&runner->project, runner->lab->match.script.host.watchdog, &runner->settings);
}

void experiment_note_edits(const Runner *runner) {
    output_notes(&runner->files.sources);
    for (int i = 0; i < runner->files.edited.count; i++)
        fprintf(stderr, "spar: %s was edited meanwhile; every run used it as it was first read\n",
                runner->files.edited.items[i]);
}

void experiment_warn(const Invocation *invocation, const Summary *summary) {
    Data warnings = {0};
    report_warnings(&warnings, summary);
    output_report(invocation, "warnings_text", &warnings, stderr);
}

bool experiment_report(const Invocation *invocation, const Summary *summary) {
    Data result = {0};
    report_sweep(&result, summary, invocation->given & OPTION_JSON ? SWEEP_IN_FULL : SWEEP_IN_TABLES);
    bool printed = output_report(invocation, "sweep_text", &result, stdout);
    bool is_empty = summary->total.failed == summary->total.runs;
    if (!invocation->html || (is_empty && output_spares(invocation->html))) return printed;
    report_sweep(&result, summary, SWEEP_WITH_CHARTS);
    return output_report_file(invocation, "sweep_html", &result, OUTPUT_REPORT, invocation->html) && printed;
}

int experiment_refuse(const char *message) {
    fprintf(stderr, "spar: %s\n", message);
    return EXIT_USAGE;
}
