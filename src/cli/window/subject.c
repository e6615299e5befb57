#include "cli/window/subject.h"

#include "base/platform.h"
#include "cli/starter.h"

// Its demo, or else the first scenario of its own, or else spar's demo.
static bool from_folder(Subject *subject, const char *folder, Fault *fault) {
    if (!project_is_root(folder))
        return fault_set(fault, folder, 0, "this is not a project, since it has no folder named lua");
    Project own = {0};
    snprintf(own.root, sizeof own.root, "%s/", folder);
    string_copy(own.shipped, sizeof own.shipped, own.root);
    StringList names = {0};
    project_list_modules(&own, "scenarios", &names);
    text_add(&subject->scenario,
             names.count == 0 || strings_find(&names, "demo") >= 0 ? "demo" : names.items[0]);
    for (char *slash = strchr(subject->scenario.bytes, '/'); slash; slash = strchr(slash, '/'))
        *slash = '.';
    text_add(&subject->folder, folder);
    strings_free(&names);
    return true;
}

static bool from_script(Subject *subject, const char *file, const char *shipped, Fault *fault) {
    Project project;
    if (!project_for_file(&project, file, shipped, fault)) return false;
    text_add(&subject->folder, project.root);
    text_add(&subject->scenario, project_relative(&project, project.main));
    return true;
}

static bool from_recording(Subject *subject, const char *file, Fault *fault) {
    subject->recording = recording_open(file, fault);
    if (subject->recording || string_ends_with_caseless(file, ".spar")) return subject->recording != NULL;
    return fault_set(fault, file, 0, "spar opens a project's folder, a scenario's .lua file or a recording");
}

bool subject_from_path(Subject *subject, const char *path, const char *shipped, Fault *fault) {
    Text whole = {0};
    if (!path_resolve(path, &whole)) return fault_set(fault, path, 0, "no such file or folder");
    bool found = path_info(whole.bytes).kind == PATH_FOLDER ? from_folder(subject, whole.bytes, fault)
                 : string_ends_with(whole.bytes, ".lua") ? from_script(subject, whole.bytes, shipped, fault)
                                                         : from_recording(subject, whole.bytes, fault);
    if (found) text_format(&subject->greeting, "opened %s\n", whole.bytes);
    text_free(&whole);
    return found;
}

// The name must do on every system, since the project may move.
static bool place_project(const char *name, Text *folder, Fault *fault) {
    if (!*name || *name == '.' || strpbrk(name, "/\\:*?\"<>|") || strchr(". ", name[strlen(name) - 1]))
        return fault_set(
            fault, name, 0,
            "a project's name cannot start or end with a dot, or hold any of / \\ : * ? \" < > |");
    if (!folder_of_documents(folder))
        return fault_set(fault, name, 0, "there is no home folder to put it in");
    text_format(folder, "/%s", name);
    return !path_info(folder->bytes).special ||
           fault_set(fault, name, 0, "the system keeps this name for a device");
}

// One that is there already is opened as it is.
static bool from_name(Subject *subject, const char *name, const char *shipped, Fault *fault) {
    Text folder = {0};
    StringList written = {0};
    bool found = place_project(name, &folder, fault) &&
                 (project_is_root(folder.bytes) || starter_write(shipped, folder.bytes, &written, fault)) &&
                 subject_from_path(subject, folder.bytes, shipped, fault);
    if (found && written.count > 0)
        text_add(&subject->greeting,
                 "This is your new project. Click the red rookie, and press E to edit it.\n");
    strings_free(&written);
    text_free(&folder);
    return found;
}

void subject_describe_refusal(const Fault *fault, Text *notice) {
    text_format(notice, "not opened\n%s: %s\n", fault->file, fault->message);
}

bool subject_stays(Window *window, Live *live, const char *shipped, Subject *next) {
    if (!window_advance(window)) return false;
    const Wish *wish = window_wish(window);
    if (wish->text.length == 0) return true;
    Fault fault;
    if ((wish->is_name ? from_name : subject_from_path)(next, wish->text.bytes, shipped, &fault))
        return false;
    Text notice = {0};
    subject_describe_refusal(&fault, &notice);
    live_announce(live, notice.bytes);
    text_free(&notice);
    return true;
}

void subject_free(Subject *subject) {
    recording_close(subject->recording);
    text_free(&subject->folder);
    text_free(&subject->scenario);
    text_free(&subject->greeting);
    *subject = (Subject){0};
}
