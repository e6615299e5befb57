#include "cli/experiment.h"

#include <stdio.h>

#include "base/escape.h"
#include "base/platform.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/timer.h"
#include "lab/reports/report.h"

// Ctrl-C reaches the workers too. It is their parent's to answer, who would otherwise record a crash.
static void start_worker(void) {
    process_become_worker();
    timer_start();
}

Lab experiment_lab(Invocation *invocation) {
    return (Lab){.program = invocation->program,
                 .processes = invocation->jobs > 0 ? (int)invocation->jobs : workers_processor_count(),
                 .match = output_match_options(invocation, NULL, NULL),
                 .on_fork = start_worker,
                 .on_progress = progress_show};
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

bool experiment_all_matched(const Runner *runner) {
    Text lines = {0};
    for (int i = 0; i < runner->settings.count; i++)
        output_describe_if_unmatched("spar: ", &runner->settings.items[i], &lines);
    bool all = lines.length == 0;
    fflush(stdout);
    fputs(text_string(&lines), stderr);
    text_free(&lines);
    return all;
}

static void add_lines(const StringList *lines, Text *out) {
    for (int i = 0; i < lines->count; i++) {
        text_add(out, "spar: ");
        escape_plain(out, lines->items[i]);
        text_add(out, "\n");
    }
}

void experiment_warn(const Summary *summary) {
    Text text = {0};
    report_failures(summary, &text);
    add_lines(&summary->notes, &text);
    add_lines(&summary->problems, &text);
    fflush(stdout);
    fputs(text_string(&text), stderr);
    text_free(&text);
}

bool experiment_report(const Invocation *invocation, const Summary *summary) {
    Text text = {0};
    (invocation->given & OPTION_JSON ? report_json : report_text)(summary, &text);
    output_text(&text);
    if (!invocation->html) return true;
    Fault fault;
    report_html(summary, &text);
    bool written = file_write(invocation->html, text.bytes, (size_t)text.length, &fault);
    if (!written) output_fault(&fault);
    text_free(&text);
    return written;
}

int experiment_refuse(const char *message) {
    fprintf(stderr, "spar: %s\n", message);
    return EXIT_USAGE;
}
