#include "library/files.h"

#include <errno.h>

#include "library/embedded.h"

// What messages show as the folder of spar's own files.
#define BUILT_IN "(spar)/"

bool files_is_built_in(const char *path) {
    return string_starts_with(path, BUILT_IN);
}

static int fetch_built_in(const SparWorld *world, const char *path, Text *out) {
    if (world->host.grid && strcmp(path, "maps/" GRID_MAP ".txt") == 0) {
        text_copy(out, &world->grid);
        return 0;
    }
    const EmbeddedFile *file = EMBEDDED_FILES;
    while (file->path && strcmp(file->path, path) != 0)
        file++;
    if (file->path) text_add_bytes(out, file->bytes, file->size);
    return file->path ? 0 : ENOENT;
}

// Adds the path without the "." and ".." below the project, which an archive cannot follow. A disk is given
// them, since there they may lead out of a link.
static void add_direct_path(const SparWorld *world, const char *path, Text *out) {
    const char *root = string_starts_with(path, world->project.root) ? world->project.root : "";
    text_add(out, root);
    IntList starts = {0}; // of the names that ".." can take back
    for (const char *at = path + strlen(root); *at;) {
        size_t length = strcspn(at, "/");
        length += at[length] == '/';
        bool goes_up = string_starts_with(at, "../");
        if (goes_up && starts.count > 0) {
            out->length = starts.items[--starts.count];
            out->bytes[out->length] = '\0';
        } else if (!string_starts_with(at, "./") && (*at != '/' || starts.count == 0)) {
            if (!goes_up && *at != '/') LIST_PUSH(starts, out->length);
            text_add_bytes(out, at, length);
        }
        at += length;
    }
    LIST_FREE(starts);
}

static int fetch_from_game(const SparWorld *world, const char *path, Text *out) {
    Text direct = {0};
    add_direct_path(world, path, &direct);
    size_t size = 0;
    const void *bytes = world->host.load(world->host.context, text_string(&direct), &size);
    text_free(&direct);
    if (!bytes) return ENOENT;
    if (size > FILE_SIZE_LIMIT) return size == SIZE_MAX ? EIO : EFBIG;
    text_add_bytes(out, bytes, size);
    return 0;
}

int files_fetch(void *context, const char *path, Text *out) {
    const SparWorld *world = context;
    text_clear(out);
    if (files_is_built_in(path)) return fetch_built_in(world, path + strlen(BUILT_IN), out);
    return world->host.load ? fetch_from_game(world, path, out) : sources_read_disk(path, out);
}

static void list_from_game(const SparWorld *world, const char *folder, StringList *paths) {
    Text direct = {0};
    add_direct_path(world, folder, &direct);
    const char *names = world->host.list(world->host.context, text_string(&direct));
    text_free(&direct);
    for (; names && *names; names = string_next_line(names)) {
        Text path = {0};
        text_format(&path, "%s%.*s", folder, (int)strcspn(names, "\r\n"), names);
        if (*names == '.')
            text_free(&path);
        else
            LIST_PUSH(*paths, path.bytes);
    }
    strings_sort(paths);
}

// A game without `list` may well load from the disk, and then the disk has its folders.
bool files_list(void *context, const char *folder, StringList *paths) {
    const SparWorld *world = context;
    if (files_is_built_in(folder)) return true;
    if (world->host.list) {
        list_from_game(world, folder, paths);
        return true;
    }
    sources_list_disk(folder, paths);
    return !world->host.load || (*folder && paths->count > 0);
}

static bool set_root(SparWorld *world, const char *folder) {
    char *root = world->project.root;
    string_copy(world->project.shipped, PATH_SIZE, BUILT_IN);
    string_copy(root, PATH_SIZE - 1, folder ? folder : world->host.load ? "" : BUILT_IN);
    path_from_typed(root);
    if (*root && !string_ends_with(root, "/")) memcpy(root + strlen(root), "/", 2);
    if (strcmp(root, "./") == 0) *root = '\0';
    bool exists = !folder || !*root || world->host.load || path_info(root).kind == PATH_FOLDER;
    return exists || fault_set(&world->fault, folder, 0, "there is no such folder for the project");
}

static void list_candidates(const Project *project, const char *scenario, StringList *paths) {
    Text path = {0};
    text_add(&path, scenario);
    path_from_typed(path.bytes);
    if (string_ends_with(scenario, ".lua")) {
        Text whole = {0};
        text_format(&whole, "%s%s", path_is_absolute(path.bytes) ? "" : project->root, path.bytes);
        LIST_PUSH(*paths, whole.bytes);
    } else {
        text_clear(&path);
        project_module_file("scenarios", scenario, &path);
        project_candidates(project, "lua", path.bytes, paths);
    }
    text_free(&path);
}

static bool refuse_scenario(SparWorld *world, const char *scenario, const StringList *tried) {
    Text places = {0};
    for (int i = 0; i < tried->count; i++)
        text_format(&places, "%s%s", i > 0 ? ", " : "", tried->items[i]);
    fault_set(&world->fault, "", 0, "no scenario named '%s'; looked for %s", scenario, places.bytes);
    text_free(&places);
    return false;
}

bool files_find_scenario(SparWorld *world, const SparOptions *options) {
    Project *project = &world->project;
    if (!set_root(world, options->project)) return false;
    string_copy(project->beside, PATH_SIZE, project->root);
    string_copy(project->main, PATH_SIZE, BUILT_IN "lua/spar/internal/scenario/empty.lua");
    if (!options->scenario || !*options->scenario) return true;
    StringList paths = {0};
    list_candidates(project, options->scenario, &paths);
    int found = 0;
    while (found < paths.count && !sources_has(&world->sources, paths.items[found]))
        found++;
    bool is_found = found < paths.count || refuse_scenario(world, options->scenario, &paths);
    if (is_found) {
        const char *path = paths.items[found], *slash = strrchr(path, '/');
        string_copy(project->main, PATH_SIZE, path);
        string_copy(project->beside, slash && slash - path < PATH_SIZE - 2 ? (size_t)(slash - path) + 2 : 1,
                    path);
    }
    strings_free(&paths);
    return is_found;
}
