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

bool experiment_open(const Invocation *invocation, const Lab *lab, Rig *rig, Fault *fault) {
    *rig = (Rig){.lab = lab};
    text_add(&rig->scenario, invocation->operands.items[0]);
    for (int i = 0; i < invocation->settings.count; i++)
        rig_add_setting(rig, invocation->settings.items[i].path, invocation->settings.items[i].value);
    for (int i = 0; i < invocation->variations.count; i++)
        rig_add_varied(rig, invocation->variations.items[i].path.bytes);
    return project_for_scenario(&rig->project, invocation->operands.items[0], invocation->shipped, fault);
}

bool experiment_all_matched(const Rig *rig) {
    Text lines = {0};
    for (int i = 0; i < rig->settings.count; i++)
        output_describe_if_unmatched("spar: ", &rig->settings.items[i], &lines);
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

void experiment_warn(const Digest *digest) {
    Text text = {0};
    report_failures(digest, &text);
    add_lines(&digest->notes, &text);
    add_lines(&digest->problems, &text);
    fflush(stdout);
    fputs(text_string(&text), stderr);
    text_free(&text);
}

bool experiment_report(const Invocation *invocation, const Digest *digest) {
    Text text = {0};
    (invocation->given & OPTION_JSON ? report_json : report_text)(digest, &text);
    output_text(&text);
    if (!invocation->html) return true;
    Fault fault;
    report_html(digest, &text);
    bool written = file_write(invocation->html, text.bytes, (size_t)text.length, &fault);
    if (!written) output_fault(&fault);
    text_free(&text);
    return written;
}

int experiment_refuse(const char *message) {
    fprintf(stderr, "spar: %s\n", message);
    return EXIT_USAGE;
}
