#include "script/sources/project.h"

#include <ctype.h>
#include <string.h>

#include "base/platform.h"
#include "base/spelling.h"

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool resolve_folder(const char *path, Text *folder) {
    if (!path_resolve(*path ? path : ".", folder)) return false;
    if (!string_ends_with(folder->bytes, "/")) text_add(folder, "/");
    return true;
}

// Below the working directory it is shown relative to that, unless the user spells paths in full.
static void spell_folder(char *out, const char *path, bool in_full) {
    Text folder = {0}, working = {0};
    if (!resolve_folder(path, &folder)) text_format(&folder, "%s/", path);
    bool shorten =
        !in_full && resolve_folder(".", &working) && string_starts_with(folder.bytes, working.bytes);
    string_copy(out, PATH_SIZE, folder.bytes + (shorten ? working.length : 0));
    text_free(&folder);
    text_free(&working);
}

bool project_is_root(const char *folder) {
    Text lua = {0};
    text_format(&lua, "%s%slua", folder, string_ends_with(folder, "/") ? "" : "/");
    bool has_lua = path_info(lua.bytes).kind == PATH_FOLDER;
    text_free(&lua);
    return has_lua;
}

static void spell_root(char *out, const char *start, bool in_full) {
    Text folder = {0};
    for (resolve_folder(start, &folder); folder.length > 0 && !project_is_root(folder.bytes);) {
        folder.bytes[folder.length - 1] = '\0';
        folder.length = (int)(file_name(folder.bytes) - folder.bytes);
        folder.bytes[folder.length] = '\0';
    }
    spell_folder(out, folder.length > 0 ? folder.bytes : start, in_full);
    text_free(&folder);
}

static void set_main(Project *project, const char *file, bool in_full) {
    Text path = {0};
    text_add_bytes(&path, file, (size_t)(file_name(file) - file));
    spell_folder(project->beside, text_string(&path), in_full);
    text_clear(&path);
    text_format(&path, "%s%s", project->beside, file_name(file));
    string_copy(project->main, sizeof project->main, text_string(&path));
    text_free(&path);
}

void project_for_new_file(Project *project, const char *file, const char *shipped) {
    bool in_full = path_is_absolute(file);
    set_main(project, file, in_full);
    spell_root(project->root, project->beside, in_full);
    spell_folder(project->shipped, shipped, in_full);
}

bool project_for_file(Project *project, const char *file, const char *shipped, Fault *fault) {
    PathKind kind = path_info(file).kind;
    if (kind != PATH_FILE)
        return fault_set(fault, file, 0,
                         kind == PATH_FOLDER ? "this is a folder, not a script" : "no such file");
    project_for_new_file(project, file, shipped);
    return true;
}

static void list_in(const char *root, const char *package, StringList *names) {
    Text folder = {0};
    StringList paths = {0};
    text_format(&folder, "%slua/%s/", root, package);
    folder_list(folder.bytes, &paths);
    for (int i = 0; i < paths.count; i++) {
        char *name = paths.items[i] + folder.length;
        if (!string_ends_with(name, ".lua") || string_ends_with(name, "_test.lua")) continue;
        name[strlen(name) - strlen(".lua")] = '\0';
        if (strings_find(names, name) < 0) strings_add(names, name);
    }
    strings_free(&paths);
    text_free(&folder);
}

void project_list_modules(const Project *project, const char *package, StringList *names) {
    list_in(project->root, package, names);
    list_in(project->shipped, package, names);
}

static bool refuse_scenario(const Project *project, const char *name, Fault *fault) {
    StringList names = {0};
    project_list_modules(project, "scenarios", &names);
    Spelling spelling = spelling_of(name);
    Text known = {0};
    for (int i = 0; i < names.count; i++) {
        spelling_offer(&spelling, names.items[i]);
        text_format(&known, "%s%s", i > 0 ? ", " : "", names.items[i]);
    }
    if (path_info(name).kind == PATH_FILE)
        fault_set(fault, name, 0,
                  "a scenario's file ends in .lua; if this is a recording, open it with spar replay");
    else if (spelling_is_close(&spelling))
        fault_set(fault, "", 0, "no scenario named '%s'; did you mean '%s'?", name, spelling.nearest);
    else
        fault_set(fault, "", 0, "no scenario named '%s'; give a .lua file, or one of: %s", name,
                  text_string(&known));
    text_free(&known);
    strings_free(&names);
    return false;
}

void project_module_file(const char *package, const char *name, Text *relative) {
    text_format(relative, "%s.", package);
    if (string_starts_with(name, relative->bytes)) text_clear(relative);
    text_add(relative, name);
    for (char *dot = strchr(relative->bytes, '.'); dot; dot = strchr(dot, '.'))
        *dot = '/';
    text_add(relative, ".lua");
}

bool project_find_module(Project *project, const char *package, const char *name) {
    Text relative = {0};
    project_module_file(package, name, &relative);
    project->main[0] = project->beside[0] = '\0';
    StringList paths = {0};
    project_candidates(project, "lua", relative.bytes, &paths);
    for (int i = 0; i < paths.count && !*project->main; i++)
        if (path_info(paths.items[i]).kind == PATH_FILE && path_has_exact_case(paths.items[i]))
            set_main(project, paths.items[i], false);
    strings_free(&paths);
    text_free(&relative);
    return *project->main != '\0';
}

bool project_for_scenario(Project *project, const char *scenario, const char *shipped, Fault *fault) {
    if (strchr(scenario, '/') || string_ends_with(scenario, ".lua"))
        return project_for_file(project, scenario, shipped, fault);
    project_for_working_folder(project, shipped);
    return project_switch(project, scenario, fault);
}

void project_for_working_folder(Project *project, const char *shipped) {
    project->main[0] = project->beside[0] = '\0';
    spell_root(project->root, "", false);
    spell_folder(project->shipped, shipped, false);
}

bool project_switch(Project *project, const char *scenario, Fault *fault) {
    return project_find_module(project, "scenarios", scenario) || refuse_scenario(project, scenario, fault);
}

void project_candidates(const Project *project, const char *folder, const char *relative, StringList *paths) {
    const char *const starts[] = {project->beside, project->root, project->shipped};
    for (int i = 0; i < COUNT_OF(starts); i++) {
        Text path = {0};
        text_format(&path, "%s%s%s%s", starts[i], i > 0 ? folder : "", i > 0 ? "/" : "", relative);
        if (strings_find(paths, text_string(&path)) < 0) strings_add(paths, text_string(&path));
        text_free(&path);
    }
}

bool project_is_shipped(const Project *project, const char *path) {
    size_t length = strlen(project->shipped);
    return string_starts_with(path, project->shipped) && string_starts_with(path + length, "lua/") &&
           strcmp(project->root, project->shipped) != 0;
}

bool project_is_library(const Project *project, const char *path) {
    return string_starts_with(path, project->shipped) &&
           string_starts_with(path + strlen(project->shipped), "lua/spar/");
}

bool project_is_internal(const Project *project, const char *path) {
    return string_starts_with(path, project->shipped) &&
           string_starts_with(path + strlen(project->shipped), "lua/spar/internal/");
}

const char *project_relative(const Project *project, const char *path) {
    // spar may be installed inside the project.
    if (project_is_shipped(project, path)) return path + strlen(project->shipped);
    const char *const folders[] = {project->root, project->shipped, project->beside};
    for (int i = 0; i < COUNT_OF(folders); i++)
        if (string_starts_with(path, folders[i]) && (*folders[i] || !path_is_absolute(path)))
            return path + strlen(folders[i]);
    return path;
}

bool path_is_vendored(const char *part) {
    static const char *const FOLDERS[] = {"lib", "libs", "vendor"};
    for (const char *end = NULL; (end = strchr(part, '/')) != NULL; part = end + 1) {
        char folder[sizeof "vendor"] = "";
        for (size_t i = 0; end - part < (ptrdiff_t)sizeof folder && part + i < end; i++)
            folder[i] = (char)tolower((unsigned char)part[i]);
        for (int i = 0; i < COUNT_OF(FOLDERS); i++)
            if (strcmp(folder, FOLDERS[i]) == 0) return true;
    }
    return false;
}

bool project_is_vendored(const Project *project, const char *path) {
    return path_is_vendored(project_relative(project, path));
}
