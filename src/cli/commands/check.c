#include <limits.h>
#include <stdio.h>

#include "cli/output.h"
#include "match/inspect.h"

// A fault in a module is met again by every file that requires it, and is worth one report.
static void report_once(void *reported, const Fault *fault) {
    Text headline = {0};
    text_format(&headline, "%s:%d: %s", fault->file, fault->line, fault->message);
    if (strings_find(reported, headline.bytes) < 0) {
        strings_add(reported, headline.bytes);
        output_fault(fault);
    }
    text_free(&headline);
}

static void check_file(const Invocation *invocation, const char *file, Sources *sources,
                       StringList *reported) {
    Project project;
    Fault fault;
    Host host = {.project = &project,
                 .sources = sources,
                 .watchdog = invocation->watchdog,
                 .seed = 1,
                 .context = reported};
    if (project_for_file(&project, file, invocation->shipped, &fault))
        inspect_file(&(ScriptOptions){.host = host, .on_fault = report_once});
    else
        report_once(reported, &fault);
}

static int check(Invocation *invocation) {
    StringList files = {0}, reported = {0};
    Sources sources = {0};
    Fault fault;
    if (invocation->operands.count == 0) strings_add(&invocation->operands, ".");
    for (int i = 0; i < invocation->operands.count; i++)
        if (!inspect_find_checkable_files(invocation->operands.items[i], &files, &fault))
            report_once(&reported, &fault);
    for (int i = 0; i < files.count; i++)
        check_file(invocation, files.items[i], &sources, &reported);
    output_warn_of_wallless(&sources);
    output_notes(&sources);
    if (files.count == 0 && reported.count == 0) fputs("spar: no scripts or maps found\n", stderr);
    printf("%d file%s checked, %d fault%s\n", files.count, files.count == 1 ? "" : "s", reported.count,
           reported.count == 1 ? "" : "s");
    int status = reported.count == 0 && files.count > 0 ? EXIT_OK : EXIT_FAILED;
    sources_free(&sources);
    strings_free(&reported);
    strings_free(&files);
    return status;
}

const Command CHECK_COMMAND = {
    .name = "check",
    .operands = "[PATH...]",
    .most = INT_MAX,
    .summary = "Load each script or map on its own, without a fight, and report every fault.",
    .example = "spar check lua maps",
    .run = check,
};
