#include "match/elsewhere.h"

#include "base/platform.h"
#include "script/script.h"

static void add_scripts(const Project *project, const char *root, StringList *files) {
    Text folder = {0};
    StringList found = {0};
    text_format(&folder, "%slua", root);
    folder_list(folder.bytes, &found);
    for (int i = 0; i < found.count; i++) {
        const char *file = found.items[i];
        if (string_ends_with(file, ".lua") && !project_is_vendored(project, file) &&
            !string_starts_with(project_relative(project, file), "lua/spar/"))
            strings_add(files, file);
    }
    strings_free(&found);
    text_free(&folder);
}

static void try_file(Host host, const char *file, Setting *setting) {
    Project project = *host.project;
    string_copy(project.main, sizeof project.main, file);
    host.project = &project;
    Setting trial = {.path = setting->path, .value = setting->value, .is_varied = setting->is_varied};
    Settings only = {.items = &trial, .count = 1};
    Fault fault;
    World *world = world_create(host.seed);
    Script *script = script_create(&(ScriptOptions){.host = host, .settings = &only}, world, &fault);
    if (trial.matched && script)
        string_copy(setting->elsewhere, sizeof setting->elsewhere, project_relative(&project, file));
    else if (trial.matched)
        setting_offer_hint(setting, fault.message, true);
    else if (trial.has_found_name && !setting->has_found_name)
        setting_offer_hint(setting, trial.hint, true);
    script_destroy(script);
    world_destroy(world);
}

// A param is the scenario's own, so another's does not count.
static bool is_sought(const Setting *setting) {
    return !setting->matched && !*setting->elsewhere && !string_starts_with(setting->path, "params.");
}

void elsewhere_seek(const Project *project, Watchdog *watchdog, Settings *settings) {
    StringList files = {0};
    Sources sources = {0};
    Host host = {.project = project, .sources = &sources, .watchdog = watchdog, .seed = 1};
    for (int index = 0; index < settings->count; index++) {
        Setting *setting = &settings->items[index];
        if (is_sought(setting) && files.count == 0) {
            add_scripts(project, project->root, &files);
            if (strcmp(project->root, project->shipped) != 0) add_scripts(project, project->shipped, &files);
        }
        for (int i = 0; i < files.count && is_sought(setting); i++)
            try_file(host, files.items[i], setting);
    }
    sources_free(&sources);
    strings_free(&files);
}
