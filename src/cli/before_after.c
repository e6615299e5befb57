#include "cli/before_after.h"

#include "base/platform.h"
#include "cli/experiment.h"
#include "lab/runs/revision.h"

static bool add_if_setting(const char *part, Runner *runner) {
    char *path = memory_copy_string(part), *equals = strchr(path, '=');
    if (equals) *equals = '\0';
    bool is_setting = equals && is_setting_path(path) && path_info(part).kind != PATH_FOLDER;
    if (is_setting) runner_add_setting(runner, path, equals + 1);
    memory_free(path);
    return is_setting;
}

static void prefix_if_relative(char *path, const char *folder) {
    if (path_is_absolute(path)) return;
    Text whole = {0};
    text_format(&whole, "%s%s%s", folder, string_ends_with(folder, "/") ? "" : "/", path);
    string_copy(path, PATH_SIZE, whole.bytes);
    text_free(&whole);
}

static bool names_a_file(const Runner *runner) {
    return strchr(runner->scenario.bytes, '/') || string_ends_with(runner->scenario.bytes, ".lua");
}

// Finds the scenario from inside the folder, just as the command that plays it there will.
static bool open_in_folder(const Invocation *invocation, Runner *runner, Fault *fault) {
    const char *folder = runner->folder.bytes;
    Project *project = &runner->project;
    char home[PATH_SIZE];
    if (!folder_enter(folder, home, fault)) return false;
    // Otherwise a project further up, or spar's own scenario, would stand in for the folder unnoticed.
    bool is_project = names_a_file(runner) || project_is_root(".") ||
                      fault_set(fault, "", 0, "this is no project's root, since it has no lua/");
    bool found =
        is_project && project_for_scenario(project, runner->scenario.bytes, invocation->shipped, fault);
    found &= folder_enter(home, NULL, fault);
    char *const paths[] = {fault->file, project->main, project->beside, project->root, project->shipped};
    for (int i = found ? 1 : 0; i < (found ? COUNT_OF(paths) : 1); i++)
        prefix_if_relative(paths[i], folder);
    return found;
}

// A scenario file of this project stands for the one at the same place in the other.
static void name_from_root(Runner *runner) {
    const Project *here = &runner->project;

    Text root = {0}, beside = {0};
    if (names_a_file(runner) && path_resolve(*here->root ? here->root : ".", &root) &&
        path_resolve(*here->beside ? here->beside : ".", &beside)) {
        const char *below = beside.bytes + root.length;
        text_clear(&runner->scenario);
        text_format(&runner->scenario, "%s%s%s", below + (*below == '/'), *below ? "/" : "./",
                    here->main + strlen(here->beside));
    }
    text_free(&root);
    text_free(&beside);
}

bool before_after_open(const Invocation *invocation, const StringList *parts, const Lab *lab, Runner *runner,
                       Fault *fault) {
    bool is_here = experiment_open(invocation, lab, runner, fault);
    const char *place = NULL;
    for (int i = 0; i < parts->count; i++) {
        if (add_if_setting(parts->items[i], runner)) continue;
        if (place) {
            fault_set(fault, "", 0, "a version has one folder or revision, not both '%s' and '%s'", place,
                      parts->items[i]);
            fault->in_command_line = true;
            return false;
        }
        place = parts->items[i];
    }
    if (!place) return is_here;
    if (is_here) name_from_root(runner);
    if (path_info(place).kind == PATH_FOLDER)
        text_format(&runner->folder, "%s%s", *place == '-' ? "./" : "", place);
    else if (!revision_check_out(is_here && *runner->project.root ? runner->project.root : ".", place,
                                 &runner->folder, fault))
        return false;
    return open_in_folder(invocation, runner, fault);
}
