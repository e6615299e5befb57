#include <limits.h>

#include "base/platform.h"
#include "cli/output.h"
#include "lab/sheets/export.h"
#include "script/catalogue.h"
#include "workbench/loaded_files.h"

static void add_scripts_below(const char *folder, StringList *files) {
    StringList found = {0};
    folder_list(folder, &found);
    for (int i = 0; i < found.count; i++) {
        const char *file = found.items[i];
        bool is_library = strstr(file, "lua/spar/") != NULL;
        if (string_ends_with(file, ".lua") && !string_ends_with(file, "_test.lua") && !is_library)
            strings_add(files, file);
    }
    strings_free(&found);
}

// A bare name is a scenario's, or else a robot's.
static bool find_file(Project *project, const char *name, const char *shipped, Fault *fault) {
    if (project_for_scenario(project, name, shipped, fault)) return true;
    project_for_working_folder(project, shipped);
    return !strchr(name, '/') && project_find_module(project, "robots", name);
}

static void add_own_robots(const Project *project, StringList *operands) {
    Text folder = {0};
    text_format(&folder, "%slua/robots", project->root);
    LIST_PUSH(*operands, folder.bytes);
}

// Each is spelt as `require` would spell it, so that no file is run twice.
static bool find_files(const Invocation *invocation, Project *first, StringList *files, Fault *fault) {
    StringList named = {0};
    for (int i = 0; i < invocation->operands.count; i++) {
        const char *operand = invocation->operands.items[i];
        if (path_info(operand).kind == PATH_FOLDER)
            add_scripts_below(operand, &named);
        else
            strings_add(&named, operand);
    }
    bool found =
        named.count > 0 || fault_set(fault, invocation->operands.items[0], 0, "there are no scripts here");
    for (int i = 0; found && i < named.count; i++) {
        Project project;
        found = find_file(i == 0 ? first : &project, named.items[i], invocation->shipped, fault);
        if (found) strings_add(files, i == 0 ? first->main : project.main);
    }
    strings_free(&named);
    return found;
}

static int write_sheets(const Invocation *invocation, const Host *host, Script *script) {
    SheetsReport report = {0};
    Fault fault;
    bool written = sheets_export(host, script, invocation->sheets, &report, &fault);
    output_text(&report.out);
    fputs(text_string(&report.remarks), stderr);
    text_free(&report.remarks);
    return written ? EXIT_OK : output_fault(&fault);
}

static int write_out(Invocation *invocation, const MatchOptions *options, Script *script) {
    Text json = {0};
    Fault fault;
    if (invocation->sheets) return write_sheets(invocation, &options->script.host, script);
    int count = 0, status = EXIT_OK;
    if (!output_all_matched(options->script.host.project, invocation->watchdog, &invocation->settings))
        return EXIT_USAGE;
    bool made =
        catalogue_export(script, &json, &count, &fault) &&
        (count > 0 || fault_set(&fault, invocation->operands.items[0], 0, "it defines no robot or action"));
    if (!made || (invocation->out && !file_write(invocation->out, json.bytes, (size_t)json.length, &fault)))
        status = output_fault(&fault);
    else if (!invocation->out)
        output_text(&json);
    text_free(&json);
    return status;
}

// A scenario's script may require or make robots as it goes.
static int export_fight(Invocation *invocation, const MatchOptions *options) {
    Fault fault;
    Match *match = match_create(options, &fault);
    int status =
        match && match_run(match, &fault)
            ? write_out(invocation, options, match_script(match))
            : output_fight_fault(invocation, "run", invocation->operands.items[0], invocation->seed, &fault);
    match_destroy(match);
    return status;
}

static int export_files(Invocation *invocation, const MatchOptions *options, const StringList *files) {
    Fault fault;
    World *world = world_create(invocation->seed);
    Script *script = script_create(&options->script, world, &fault);
    bool loaded = script != NULL;
    for (int i = 1; loaded && i < files->count; i++)
        loaded = catalogue_load(script, files->items[i], &fault);
    int status = !loaded ? output_fault(&fault)
                 : files->count == 1 && catalogue_has_scenario(script)
                     ? export_fight(invocation, options)
                     : write_out(invocation, options, script);
    script_destroy(script);
    world_destroy(world);
    return status;
}

// A lead wants every number, also of an overlay that only a scenario puts on.
static int export_project(Invocation *invocation, const Host *host) {
    StringList files = {0};
    LoadedFiles loaded;
    Fault fault;
    loaded_files_list(host->project, &files);
    int status = loaded_files_open(&loaded, host, NULL, &files, &fault)
                     ? write_sheets(invocation, host, loaded.script)
                     : output_fault(&fault);
    loaded_files_close(&loaded);
    strings_free(&files);
    return status;
}

static int export(Invocation *invocation) {
    Project project;
    StringList files = {0};
    Sources sources = {0};
    Fault fault;
    bool is_whole = invocation->operands.count == 0 && invocation->sheets;
    project_for_working_folder(&project, invocation->shipped);
    if (invocation->operands.count == 0) add_own_robots(&project, &invocation->operands);
    // Standard output is the JSON's, and not the scripts'.
    invocation->given |= OPTION_JSON;
    MatchOptions options = output_match_options(invocation, &project, &sources);
    options.script.watched = invocation->sheets != NULL;
    int status = is_whole ? export_project(invocation, &options.script.host)
                 : find_files(invocation, &project, &files, &fault)
                     ? export_files(invocation, &options, &files)
                     : output_fault(&fault);
    output_notes(&sources);
    sources_free(&sources);
    strings_free(&files);
    return status;
}

const Command EXPORT_COMMAND = {
    .name = "export",
    .operands = "[PATH...]",
    .most = INT_MAX,
    .options = OPTION_OUT | OPTION_SHEETS | OPTION_SEED | OPTION_SET,
    .summary = "Give the robots and actions of these files, folders or a scenario as JSON or as sheets.",
    .example = "spar export lua/robots --out robots.json",
    .run = export,
};
