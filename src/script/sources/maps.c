#include "script/sources/maps.h"

#include <errno.h>
#include <string.h>

#include "base/platform.h"
#include "map/formats/text_map.h"

static bool is_current(const Sources *sources, const BuiltMap *built, const StringList *walls,
                       const char *level) {
    bool current = built->walls.count == walls->count && strcmp(built->level.text, level) == 0;
    for (int i = 0; current && i < walls->count; i++)
        current = strcmp(built->walls.items[i], walls->items[i]) == 0;
    for (int i = 0; current && i < built->inputs.count; i++)
        current = sources_find(sources, built->inputs.items[i]->path) == built->inputs.items[i];
    return current;
}

typedef struct {
    Sources *sources;
    BuiltMap built;
} Building;

static const Text *fetch_input(void *context, const char *path, const char **cause) {
    Building *building = context;
    *cause = "it is not an ordinary file";
    bool is_on_disk = !building->sources->sealed && !sources_find(building->sources, path);
    if (is_on_disk && path_info(path).special) return NULL;
    const Source *source = sources_read(building->sources, path);
    LIST_PUSH(building->built.inputs, source);
    *cause = strerror(source->error);
    return source->error ? NULL : &source->bytes;
}

// It is the store that answers, so that a recording finds the project that its fight had.
// Returns whether the folder could be listed.
static bool seek_project_in(Sources *sources, const char *folder, Text *path) {
    static const char ENDING[] = ".tiled-project";
    StringList entries = {0};
    bool is_listed = sources_list(sources, folder, &entries);
    for (int i = 0; i < entries.count; i++)
        if (string_ends_with(entries.items[i], ENDING) && !path_info(entries.items[i]).special)
            sources_read(sources, entries.items[i]);
    strings_free(&entries);
    for (int i = 0; i < sources->all.count && path->length == 0; i++) {
        const Source *source = sources->all.items[i];
        if (source_bytes(source) && string_ends_with(source->path, ENDING) &&
            string_starts_with(source->path, folder) && !strchr(source->path + strlen(folder), '/') &&
            sources_find(sources, source->path) == source)
            text_add(path, source->path);
    }
    return is_listed;
}

// Makes it the folder above. Both are empty or end with a slash.
static void go_up(Text *folder) {
    if (folder->length == 0 || string_ends_with(folder->bytes, "./")) {
        text_add(folder, "../");
    } else if (folder->length > 1) {
        for (folder->length--; folder->length > 0 && folder->bytes[folder->length - 1] != '/';)
            folder->length--;
        folder->bytes[folder->length] = '\0';
    }
}

static void note_unlisted(Sources *sources, const char *map) {
    Text note = {0};
    text_format(&note,
                "%s: note: the map uses classes, but their defaults are unknown, since a .tiled-project "
                "cannot be sought; give `list` along with `load`\n",
                map);
    text_add_new_lines(&sources->notes, note.bytes);
    text_free(&note);
}

static bool find_project(void *context, const char *map, Text *path) {
    enum { FOLDERS_ABOVE = 64 }; // a game's files and a recording cannot tell where the top is
    const char *slash = strrchr(map, '/');
    Text folder = {0};
    text_add_bytes(&folder, map, slash ? (size_t)(slash + 1 - map) : 0);
    Sources *sources = ((Building *)context)->sources;
    bool is_listed = seek_project_in(sources, text_string(&folder), path);
    for (int up = 0; up < FOLDERS_ABOVE && path->length == 0; up++) {
        go_up(&folder);
        seek_project_in(sources, text_string(&folder), path);
    }
    if (!is_listed && path->length == 0) note_unlisted(sources, map);
    text_free(&folder);
    return path->length > 0;
}

static const Map *build_map(Sources *sources, const Source *source, const StringList *walls,
                            const char *level, Fault *fault) {
    Building building = {.sources = sources, .built.level = name_from(level)};
    LIST_PUSH(building.built.inputs, source);
    for (int i = 0; i < walls->count; i++)
        strings_add(&building.built.walls, walls->items[i]);
    Map *map = map_read(source->path, &source->bytes,
                        &(MapOptions){walls, fetch_input, &building, find_project, level}, fault);
    building.built.map = map;
    if (map)
        LIST_PUSH(sources->maps, building.built);
    else
        built_map_free(&building.built);
    return map;
}

// LDtk can save a project as .json too.
static bool is_ldtk_project(Sources *sources, const char *path) {
    if (string_ends_with(path, ".ldtk")) return sources_has(sources, path);
    return string_ends_with(path, ".json") &&
           strstr(text_string(&sources_read(sources, path)->bytes), "\"jsonVersion\"");
}

// The file of a path, whose last part may be the level of a project.
static const Source *read_file_of(Sources *sources, const char *path, const char **level) {
    const char *slash = strrchr(path, '/');
    Text above = {0};
    text_add_bytes(&above, path, slash ? (size_t)(slash - path) : 0);
    bool is_level = slash && is_ldtk_project(sources, text_string(&above));
    const Source *source = sources_read(sources, is_level ? above.bytes : path);
    *level = is_level ? slash + 1 : "";
    text_free(&above);
    return source;
}

const Map *sources_map(Sources *sources, const char *path, const StringList *walls, Fault *fault) {
    static const StringList NONE = {0};
    if (!walls) walls = &NONE;
    const char *level = NULL;
    const Source *source = read_file_of(sources, path, &level);
    for (int i = 0; i < sources->maps.count; i++) {
        const BuiltMap *built = &sources->maps.items[i];
        if (built->inputs.items[0] == source && is_current(sources, built, walls, level)) return built->map;
    }
    if (source->error == EFBIG)
        fault_set(fault, path, 0, "the file is too large; the limit is %d MB", FILE_SIZE_LIMIT >> 20);
    else if (source->error)
        fault_set(fault, path, 0, "cannot read: %s", strerror(source->error));
    return source->error ? NULL : build_map(sources, source, walls, level, fault);
}

const Map *sources_typed_map(Sources *sources, const char *text, Fault *fault) {
    for (int i = 0; i < sources->typed_maps.count; i++)
        if (strcmp(sources->typed_maps.items[i].text, text) == 0) return sources->typed_maps.items[i].map;
    Map *map = text_map_read("", text, strlen(text), fault);
    if (map) LIST_PUSH(sources->typed_maps, (TypedMap){map, memory_copy_string(text)});
    return map;
}

static const char *const ENDINGS[] = {".txt", ".tmx", ".tmj", ".json", ".map", ".ldtk"};

// Leaves in `path` the file that it tried.
static bool try_file(Sources *sources, const char *stem, size_t length, const char *ending, Text *path) {
    text_clear(path);
    text_add_bytes(path, stem, length);
    text_add(path, ending);
    return sources_has(sources, path->bytes);
}

static bool try_place(Sources *sources, const char *place, Text *path) {
    for (int i = 0; i < COUNT_OF(ENDINGS); i++)
        if (try_file(sources, place, strlen(place), ENDINGS[i], path)) return true;
    return false;
}

// "world/Cave" and "world.ldtk/Cave" are the level Cave of world.ldtk.
static bool try_level(Sources *sources, const char *place, Text *path) {
    static const char *const PROJECT_ENDINGS[] = {"", ".ldtk", ".json"};
    const char *level = strrchr(place, '/');
    for (int i = 0; level && i < COUNT_OF(PROJECT_ENDINGS); i++) {
        text_clear(path);
        text_format(path, "%.*s%s", (int)(level - place), place, PROJECT_ENDINGS[i]);
        if (!is_ldtk_project(sources, text_string(path))) continue;
        text_add(path, level);
        return true;
    }
    return false;
}

// Tiled's worlds and its Lua export are found only to be refused in the right words.
static bool try_lookalike(Sources *sources, const char *place, Text *path) {
    return try_file(sources, place, strlen(place), ".world", path) ||
           (try_file(sources, place, strlen(place), ".lua", path) &&
            map_is_lua_export(&sources_read(sources, path->bytes)->bytes));
}

static void describe_search(const char *name, const StringList *places, Text *complaint) {
    const char *slash = strrchr(name, '/');
    bool has_ending = strchr(slash ? slash : name, '.');
    text_format(complaint, "map '%s' not found; looked for ", name);
    for (int i = 0; i < places->count; i++)
        text_format(complaint, "%s%s%s", i > 0 ? ", " : "", places->items[i], has_ending ? "" : ENDINGS[0]);
    for (int i = 1; !has_ending && i < COUNT_OF(ENDINGS); i++)
        text_format(complaint, "%s%s", i == 1 ? ", and the same with " : ", ", ENDINGS[i]);
}

bool sources_find_map(Sources *sources, const Project *project, const char *name, Text *out) {
    StringList places = {0};
    project_candidates(project, "maps", name + (string_starts_with(name, "maps/") ? strlen("maps/") : 0),
                       &places);
    bool found = try_file(sources, project->beside, strlen(project->beside), name, out);
    for (int i = 0; i < places.count && !found; i++) {
        const char *place = places.items[i];
        found = (i > 0 && try_file(sources, place, strlen(place), "", out)) ||
                try_place(sources, place, out) || (strchr(name, '/') && try_level(sources, place, out));
    }
    for (int i = 0; i < places.count && !found; i++)
        found = try_lookalike(sources, places.items[i], out);
    if (!found) {
        text_clear(out);
        describe_search(name, &places, out);
    }
    strings_free(&places);
    return found;
}

void sources_describe_wallless(const Sources *sources, Text *out) {
    for (int i = 0; i < sources->maps.count; i++) {
        const BuiltMap *built = &sources->maps.items[i];
        const char *advice = built->map->format == MAP_TILED ? map_wall_advice(built->map) : NULL;
        // A scenario that names wall layers answers for the map on its own.
        for (int other = 0; advice && other < sources->maps.count; other++)
            if (sources->maps.items[other].inputs.items[0] == built->inputs.items[0] &&
                sources->maps.items[other].map->tiled.level == built->map->tiled.level &&
                !map_wall_advice(sources->maps.items[other].map))
                advice = NULL;
        if (advice) text_format(out, "%s: %s\n", built->inputs.items[0]->path, advice);
    }
}
