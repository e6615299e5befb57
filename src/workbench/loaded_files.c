#include "workbench/loaded_files.h"

#include <string.h>

#include "base/platform.h"
#include "script/catalogue.h"

void loaded_files_list(const Project *project, StringList *files) {
    StringList found = {0};
    Text folder = {0};
    text_format(&folder, "%slua", project->root);
    folder_list(folder.bytes, &found);
    for (int i = 0; i < found.count; i++) {
        const char *file = found.items[i], *part = file + strlen(project->root);
        if (string_ends_with(file, ".lua") && !string_ends_with(file, "_test.lua") &&
            !string_starts_with(part, "lua/spar/") && !path_is_vendored(part) &&
            !string_ends_with(file, "/libspar.lua"))
            strings_add(files, file);
    }
    strings_free(&found);
    text_free(&folder);
}

// As when it is the main file, it may require what lies beside it.
bool loaded_files_add(LoadedFiles *loaded, const char *file, Fault *fault) {
    const char *slash = strrchr(file, '/');
    snprintf(loaded->project.beside, PATH_SIZE, "%.*s", slash ? (int)(slash + 1 - file) : 0, file);
    bool is_loaded = catalogue_load(loaded->script, file, fault);
    string_copy(loaded->project.beside, PATH_SIZE, loaded->project.root);
    return is_loaded;
}

bool loaded_files_open(LoadedFiles *loaded, const Host *host, const char *tweaks, const StringList *files,
                       Fault *fault) {
    Text main = {0};
    text_format(&main, "%slua/spar/internal/scenario/empty.lua", host->project->shipped);
    loaded->project = *host->project;
    string_copy(loaded->project.main, PATH_SIZE, main.bytes);
    text_free(&main);
    // Only a watched definition remembers what its file gave.
    ScriptOptions options = {.host = *host, .tweaks = tweaks, .watched = true};
    options.host.project = &loaded->project;
    loaded->world = world_create(host->seed);
    loaded->script = script_create(&options, loaded->world, fault);
    bool is_loaded = loaded->script != NULL;
    for (int i = 0; is_loaded && i < files->count; i++)
        is_loaded = loaded_files_add(loaded, files->items[i], fault);
    return is_loaded;
}

void loaded_files_close(LoadedFiles *loaded) {
    script_destroy(loaded->script);
    world_destroy(loaded->world);
}
