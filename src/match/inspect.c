#include "match/inspect.h"

#include "base/platform.h"
#include "script/sources/maps.h"

static bool is_in_folder(const char *path, const char *folder) {
    for (const char *found = strstr(path, folder); found; found = strstr(found + 1, folder))
        if (found == path || found[-1] == '/') return true;
    return false;
}

// spar's internal modules and its annotations for editors are not scripts to load.
static bool is_private(const char *path) {
    return is_in_folder(path, "spar/internal/") || is_in_folder(path, "spar/meta/");
}

// Somebody else's library comes with tests and examples that were never meant for spar, and the Godot add-on
// with a spar of its own.
static bool is_library_below(const char *folder, const char *path) {
    const char *rest = string_starts_with(path, folder) ? path + strlen(folder) : path;
    return path_is_vendored(rest) || is_in_folder(rest, "addons/spar/");
}

static bool is_test_file(const char *path) {
    return string_ends_with(path, "_test.lua");
}

// Tiled saves tilesets and templates as .json too, and only maps have layers.
static bool is_json_map(const char *path) {
    Text bytes = {0};
    bool is_map = string_ends_with(path, ".json") &&
                  (file_read(path, &bytes) != 0 || strstr(text_string(&bytes), "\"layers\""));
    text_free(&bytes);
    return is_map;
}

// Outside a folder of maps, only the endings that can mean nothing else.
static bool is_checkable(const char *path) {
    if (string_ends_with(path, ".lua") || string_ends_with(path, ".tmx") || string_ends_with(path, ".tmj") ||
        string_ends_with(path, ".ldtk"))
        return true;
    return is_in_folder(path, "maps/") &&
           (string_ends_with(path, ".txt") || string_ends_with(path, ".map") || is_json_map(path));
}

static bool requires_spar(const char *path) {
    Text bytes = {0};
    bool does = file_read(path, &bytes) != 0;
    for (const char *at = text_string(&bytes); !does && (at = strstr(at, "require")) != NULL;) {
        at += strlen("require");
        at += strspn(at, " (\"'");
        does = string_starts_with(at, "spar") && strchr("\"'.", at[strlen("spar")]);
    }
    text_free(&bytes);
    return does;
}

static bool holds_a_game(const StringList *files) {
    for (int i = 0; i < files->count; i++)
        if (string_ends_with(files->items[i], "/libspar.lua") || strcmp(files->items[i], "libspar.lua") == 0)
            return true;
    return false;
}

// A game's own Lua needs its engine. It lies outside `lua`, and reaches spar only through the binding.
static bool is_the_games(const char *folder, const char *path) {
    const char *rest = string_starts_with(path, folder) ? path + strlen(folder) : path;
    return string_ends_with(path, "libspar.lua") || (string_ends_with(path, ".lua") && !is_test_file(path) &&
                                                     !is_in_folder(rest, "lua/") && !requires_spar(path));
}

static bool find_files(const char *path, bool (*wanted)(const char *), StringList *files, Fault *fault) {
    PathKind kind = path_info(path).kind;
    if (kind == PATH_MISSING) return fault_set(fault, path, 0, "no such file or folder");
    StringList found = {0};
    if (kind == PATH_FILE)
        strings_add(&found, path);
    else
        folder_list(path, &found);
    bool has_game = holds_a_game(&found);
    for (int i = 0; i < found.count; i++) {
        const char *file = found.items[i];
        bool is_taken =
            kind == PATH_FILE || (wanted(file) && !is_private(file) && !is_library_below(path, file) &&
                                  !(has_game && is_the_games(path, file)));
        if (is_taken && strings_find(files, file) < 0) strings_add(files, file);
    }
    strings_free(&found);
    return true;
}

bool inspect_find_test_files(const char *path, StringList *files, Fault *fault) {
    return find_files(path, is_test_file, files, fault);
}

bool inspect_find_checkable_files(const char *path, StringList *files, Fault *fault) {
    return find_files(path, is_checkable, files, fault);
}

typedef struct {
    World *world;
    Script *script; // NULL if the file failed to load
} Loaded;

static Loaded load(const ScriptOptions *options, Fault *fault) {
    World *world = world_create(options->host.seed);
    return (Loaded){world, script_create(options, world, fault)};
}

static void unload(Loaded loaded) {
    script_destroy(loaded.script);
    world_destroy(loaded.world);
}

bool inspect_list_tests(const ScriptOptions *options, TestInfos *tests, Fault *fault) {
    Loaded loaded = load(options, fault);
    bool listed = loaded.script && script_list_tests(loaded.script, tests, fault);
    unload(loaded);
    return listed;
}

static bool check_script(const ScriptOptions *options, Fault *fault) {
    Loaded loaded = load(options, fault);
    bool sound = loaded.script && script_check_maps(loaded.script, fault);
    unload(loaded);
    return sound;
}

static bool check_map(const Host *host, Fault *fault) {
    if (sources_map(host->sources, host->project->main, NULL, fault)) return true;
    sources_quote(host->sources, fault);
    return false;
}

static bool is_named_in(const char *folder, const char *module) {
    StringList files = {0};
    Text bytes = {0};
    bool is_named = false;
    folder_list(folder, &files);
    for (int i = 0; i < files.count && !is_named; i++) {
        text_clear(&bytes);
        if (!string_ends_with(files.items[i], ".lua") || file_read(files.items[i], &bytes) != 0) continue;
        for (const char *at = text_string(&bytes); !is_named && (at = strstr(at, module)) != NULL; at++)
            is_named = at[strlen(module)] == '"' || at[strlen(module)] == '\'';
    }
    strings_free(&files);
    text_free(&bytes);
    return is_named;
}

// Such as the copy of a file that spar has since moved.
static void note_if_unused(const Host *host) {
    const Project *project = host->project;
    const char *file = project_relative(project, project->main);
    if (!string_starts_with(file, "lua/spar/") || strcmp(file, TUNING_FILE) == 0) return;
    Text shipped = {0}, module = {0};
    text_format(&shipped, "%s%s", project->shipped, file);
    size_t ending = strlen(string_ends_with(file, "/init.lua") ? "/init.lua" : ".lua");
    text_add_bytes(&module, file + strlen("lua/"), strlen(file) - strlen("lua/") - ending);
    for (char *slash = strchr(module.bytes, '/'); slash; slash = strchr(slash, '/'))
        *slash = '.';
    if (sources_lack(host->sources, shipped.bytes) &&
        !is_named_in(*project->root ? project->root : ".", module.bytes))
        text_format(&host->sources->notes,
                    "%s: note: this file has no effect: spar has none of that name, and no script requires "
                    "\"%s\". If it is a copy, look in %slua/spar for where its original is now\n",
                    project->main, module.bytes, project->shipped);
    text_free(&shipped);
    text_free(&module);
}

void inspect_file(const ScriptOptions *options) {
    Fault fault;
    bool is_script = string_ends_with(options->host.project->main, ".lua");
    if (is_script) note_if_unused(&options->host);
    if (!(is_script ? check_script(options, &fault) : check_map(&options->host, &fault)))
        options->on_fault(options->host.context, &fault);
}
