#include "lab/sheets/import.h"

#include <limits.h>

#include "base/platform.h"
#include "cli/output.h"

// Outside any project, it is the one that the sheets lie in.
static void find_project(const Invocation *invocation, Project *project) {
    project_for_working_folder(project, invocation->shipped);
    if (project_is_root(*project->root ? project->root : ".")) return;
    const char *path = invocation->operands.items[0];
    Text file = {0};
    Project around;
    text_format(&file, "%s%s", path, path_info(path).kind == PATH_FOLDER ? "/sheet" : "");
    project_for_new_file(&around, file.bytes, invocation->shipped);
    if (project_is_root(*around.root ? around.root : ".")) *project = around;
    text_free(&file);
}

static int import(Invocation *invocation) {
    Project project;
    Sources sources = {0};
    SheetsReport report = {0};
    Fault fault;
    find_project(invocation, &project);
    MatchOptions options = output_match_options(invocation, &project, &sources);
    options.script.host.print = NULL;
    bool is_dry = (invocation->given & OPTION_DRY_RUN) != 0;
    bool is_done = sheets_import(&options, &invocation->operands, is_dry, &report, &fault);
    output_notes(&sources);
    fputs(text_string(&report.remarks), stderr);
    output_text(&report.out);
    text_free(&report.remarks);
    sources_free(&sources);
    return is_done ? EXIT_OK : output_fault(&fault);
}

const Command IMPORT_COMMAND = {
    .name = "import",
    .operands = "PATH...",
    .fewest = 1,
    .most = INT_MAX,
    .options = OPTION_DRY_RUN,
    .summary = "Write the cells that were changed in these sheets, or folders of them, into the Lua files.",
    .example = "spar import sheets",
    .run = import,
};
