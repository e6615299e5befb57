#include "cli/studies.h"

#include "base/platform.h"
#include "cli/experiment.h"
#include "cli/output.h"
#include "lab/analysis/inquiry.h"

// The part of a file's path from the project's `lua/` on, or NULL if it lies elsewhere.
static const char *below_root(const char *root, const char *file, Text *path) {
    Text folder = {0};
    bool is_below = path_resolve(*root ? root : ".", &folder) && path_resolve(file, path);
    text_add(&folder, string_ends_with(text_string(&folder), "/") ? "lua/" : "/lua/");
    is_below = is_below && string_starts_with(path->bytes, folder.bytes);
    const char *rest = is_below ? path->bytes + folder.length - strlen("lua/") : NULL;
    text_free(&folder);
    return rest;
}

const char *studies_module_file(const Project *project, const char *file, Text *path) {
    const char *rest = below_root(project->root, file, path);
    return rest ? rest : below_root(project->shipped, file, path);
}

static bool name_file(const Project *project, const char *file, Text *name) {
    static const char ROBOTS[] = "lua/robots/";
    Text path = {0};
    const char *rest = studies_module_file(project, file, &path);
    bool is_robot = rest && !string_starts_with(rest, "lua/scenarios/");
    if (is_robot && string_starts_with(rest, ROBOTS) && !strchr(rest + strlen(ROBOTS), '/'))
        text_add_bytes(name, rest + strlen(ROBOTS), strlen(rest) - strlen(ROBOTS) - strlen(".lua"));
    else if (is_robot)
        text_add(name, rest);
    text_free(&path);
    return is_robot;
}

bool studies_name_robot(const char *operand, const char *shipped, Text *name) {
    Project project;
    project_for_working_folder(&project, shipped);
    if (string_ends_with(operand, ".lua"))
        return path_info(operand).kind == PATH_FILE && name_file(&project, operand, name);
    text_add(name, string_starts_with(operand, "robots.") ? operand + strlen("robots.") : operand);
    return project_find_module(&project, "robots", name->bytes);
}

bool studies_open(const Invocation *invocation, const Lab *lab, const char *scenario, Runner *runner,
                  Fault *fault) {
    Invocation staged = *invocation;
    staged.operands.items = (char *[]){(char *)scenario};
    return experiment_open(&staged, lab, runner, fault);
}

bool studies_open_on_robot(const Invocation *invocation, const Lab *lab, const char *scenario, Runner *runner,
                           Data *brief, Fault *fault) {
    const char *operand = invocation->operands.items[0];
    Text robot = {0};
    bool opened = studies_name_robot(operand, invocation->shipped, &robot)
                      ? studies_open(invocation, lab, scenario, runner, fault)
                      : fault_set(fault, "", 0, "'%s' is no robot's name, nor its file under lua/", operand);
    if (opened) {
        runner_add_setting(runner, "params.robot", robot.bytes);
        data_string(brief, "subject", robot.bytes);
    } else {
        runner_free(runner);
    }
    text_free(&robot);
    return opened;
}

// To standard output if there is no path.
static bool write_form(const Invocation *invocation, const char *study, const char *kind, const Data *result,
                       const char *path) {
    char form[NAME_SIZE];
    snprintf(form, sizeof form, "%s_%s", study, kind);
    Data copy = {0};
    text_copy(&copy.bytes, &result->bytes);
    return path ? output_report_file(invocation, form, &copy,
                                     path == invocation->tests ? OUTPUT_TESTS : OUTPUT_REPORT, path)
                : output_report(invocation, form, &copy, stdout);
}

static bool has_findings(const Data *result) {
    for (int at = 0; at < result->bytes.length;) {
        Datum item = data_read(result, &at);
        if (item.kind == DATA_LIST && item.key && strcmp(item.key, "findings") == 0)
            return data_read(result, &at).kind != DATA_END;
    }
    return false;
}

int studies_run(const Invocation *invocation, const char *study, Runner *runner, Data *brief) {
    data_integer(brief, "seed", invocation->seed);
    data_integer(brief, "seeds", invocation->seeds);
    data_open(brief, "settings", DATA_RECORD);
    for (int i = 0; i < invocation->settings.count; i++)
        data_string(brief, invocation->settings.items[i].path, invocation->settings.items[i].value);
    if (invocation->tweaks && *invocation->tweaks) data_string(brief, "sliders", "as in the window");
    data_close(brief);
    Data result = {0};
    Fault fault;
    int status = EXIT_USAGE;
    if (!inquiry_run(runner, invocation->shipped, study, brief, &result, &fault)) {
        status = output_fault(&fault);
    } else if (experiment_all_matched(runner)) {
        bool has_failed = runner->seeks_failures && has_findings(&result);
        bool written = write_form(invocation, study, "text", &result, NULL);
        if (invocation->html) written &= write_form(invocation, study, "html", &result, invocation->html);
        if (invocation->tests && (has_failed || !runner->seeks_failures))
            written &= write_form(invocation, study, "tests", &result, invocation->tests);
        status = written && !has_failed ? EXIT_OK : EXIT_FAILED;
    }
    experiment_note_edits(runner);
    runner_free(runner);
    data_free(brief);
    data_free(&result);
    return status;
}
