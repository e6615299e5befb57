#include "script/sources/sources.h"

#include <errno.h>
#include <string.h>

#include "base/hash.h"
#include "base/platform.h"

static void index_source(Sources *sources, int index) {
    int *last = lookup_place(&sources->last_by_path, hash_string(0, sources->all.items[index]->path));
    sources->all.items[index]->namesake = *last;
    *last = index;
}

// After any have been removed.
static void index_again(Sources *sources) {
    lookup_free(&sources->last_by_path);
    for (int i = 0; i < sources->all.count; i++)
        index_source(sources, i);
}

static Source *add_source(Sources *sources, const char *path, int revision) {
    Source *source = memory_new(sizeof *source);
    source->path = memory_copy_string(path);
    source->revision = revision;
    index_source(sources, LIST_PUSH(sources->all, source));
    return source;
}

void built_map_free(BuiltMap *built) {
    map_destroy(built->map);
    strings_free(&built->walls);
    LIST_FREE(built->inputs);
}

static void drop_maps_made_from(Sources *sources, const Source *source) {
    int kept = 0;
    for (int i = 0; i < sources->maps.count; i++) {
        BuiltMap *built = &sources->maps.items[i];
        bool made_from = false;
        for (int input = 0; input < built->inputs.count; input++)
            made_from |= built->inputs.items[input] == source;
        if (made_from)
            built_map_free(built);
        else
            sources->maps.items[kept++] = *built;
    }
    sources->maps.count = kept;
}

static void destroy_source(Sources *sources, Source *source) {
    drop_maps_made_from(sources, source);
    memory_free(source->path);
    text_free(&source->bytes);
    text_free(&source->compiled);
    text_free(&source->remarks);
    memory_free(source);
}

static Source *find_as_of(const Sources *sources, const char *path, int revision) {
    Source *found = NULL;
    for (int i = lookup_find(&sources->last_by_path, hash_string(0, path)); i >= 0;
         i = sources->all.items[i]->namesake) {
        Source *source = sources->all.items[i];
        bool newer = source->revision <= revision && (!found || source->revision >= found->revision);
        if (newer && strcmp(source->path, path) == 0) found = source;
    }
    return found;
}

Source *sources_find(const Sources *sources, const char *path) {
    return find_as_of(sources, path, sources->revision);
}

// A name in the wrong case would work here, and fail when the project moves to another system.
int sources_read_disk(const char *path, Text *out) {
    return path_has_exact_case(path) ? file_read(path, out) : ENOENT;
}

static int fetch(const Sources *sources, const char *path, Text *out) {
    if (sources->sealed) return ENOENT;
    return sources->fetch ? sources->fetch(sources->context, path, out) : sources_read_disk(path, out);
}

Source *sources_read(Sources *sources, const char *path) {
    Source *source = sources_find(sources, path);
    if (source) source->asked = true;
    if (source && source->error == EIO && sources->tries_again)
        source->error = fetch(sources, path, &source->bytes);
    if (source) return source;
    source = add_source(sources, path, 0);
    source->asked = true;
    source->error = fetch(sources, path, &source->bytes);
    if (sources->on_read) sources->on_read(sources->context, source);
    return source;
}

void sources_list_disk(const char *folder, StringList *paths) {
    folder_entries(*folder ? folder : ".", paths);
}

bool sources_list(const Sources *sources, const char *folder, StringList *paths) {
    if (sources->sealed) return true;
    if (sources->list) return sources->list(sources->context, folder, paths);
    sources_list_disk(folder, paths);
    return true;
}

bool sources_mean_missing(int error) {
    return error == ENOENT || error == ENOTDIR || error == EISDIR || error == ENAMETOOLONG;
}

bool sources_has(Sources *sources, const char *path) {
    return !sources_mean_missing(sources_read(sources, path)->error);
}

bool sources_lack(const Sources *sources, const char *path) {
    const Source *known = sources_find(sources, path);
    Text bytes = {0};
    int error = known ? known->error : fetch(sources, path, &bytes);
    text_free(&bytes);
    return sources_mean_missing(error);
}

Source *sources_add_edit(Sources *sources, const char *path, const Text *bytes, int revision) {
    Source *source = add_source(sources, path, revision);
    if (bytes) text_copy(&source->bytes, bytes);
    source->error = bytes ? 0 : ENOENT;
    return source;
}

const Text *source_bytes(const Source *source) {
    return sources_mean_missing(source->error) ? NULL : &source->bytes;
}

bool source_holds(const Source *source, const Text *bytes) {
    const Text *held = source_bytes(source);
    return held && bytes ? text_equal(held, bytes) : held == bytes;
}

bool source_is_exported(const Source *source) {
    const char *text = text_string(&source->bytes);
    return string_starts_with(text + utf8_mark_length(text, (size_t)source->bytes.length),
                              "-- Exported from Blender.");
}

void sources_renumber_after(Sources *sources, int revision, int by) {
    for (int i = 0; i < sources->all.count; i++)
        sources->all.items[i]->revision += sources->all.items[i]->revision > revision ? by : 0;
}

void sources_truncate(Sources *sources, int count) {
    while (sources->all.count > count)
        destroy_source(sources, sources->all.items[--sources->all.count]);
    index_again(sources);
}

void sources_drop_edits_after(Sources *sources, int revision) {
    int kept = 0;
    for (int i = 0; i < sources->all.count; i++) {
        if (sources->all.items[i]->revision > revision)
            destroy_source(sources, sources->all.items[i]);
        else
            sources->all.items[kept++] = sources->all.items[i];
    }
    sources->all.count = kept;
    index_again(sources);
}

// From the newest back, which finds the successor of a much edited file at once.
static bool is_outdated(const Sources *sources, const Source *source, int revision) {
    for (int i = lookup_find(&sources->last_by_path, hash_string(0, source->path)); i >= 0;
         i = sources->all.items[i]->namesake) {
        const Source *other = sources->all.items[i];
        bool is_later = other->revision > source->revision && other->revision <= revision;
        if (is_later && strcmp(other->path, source->path) == 0) return true;
    }
    return false;
}

size_t sources_outdated_size(const Sources *sources, int revision) {
    size_t size = 0;
    for (int i = 0; i < sources->all.count; i++) {
        const Source *source = sources->all.items[i];
        if (is_outdated(sources, source, revision))
            size += sizeof *source + (size_t)source->bytes.capacity + (size_t)source->compiled.capacity;
    }
    for (int i = 0; i < sources->maps.count; i++) {
        const BuiltMap *built = &sources->maps.items[i];
        if (is_outdated(sources, built->inputs.items[0], revision))
            size += (size_t)built->map->width * (size_t)built->map->height * 2;
    }
    return size;
}

void sources_drop_outdated(Sources *sources, int revision) {
    LIST(int) outdated = {0};
    for (int i = sources->all.count - 1; i >= 0; i--)
        if (is_outdated(sources, sources->all.items[i], revision)) LIST_PUSH(outdated, i);
    for (int i = 0; i < outdated.count; i++) {
        Source **place = &sources->all.items[outdated.items[i]];
        destroy_source(sources, *place);
        memmove(place, place + 1, (size_t)(--sources->all.count - outdated.items[i]) * sizeof(Source *));
    }
    if (outdated.count > 0) index_again(sources);
    LIST_FREE(outdated);
}

void sources_copy(Sources *to, const Sources *from) {
    for (int i = 0; i < from->all.count; i++) {
        const Source *source = from->all.items[i];
        Source *copy = sources_add_edit(to, source->path, &source->bytes, source->revision);
        copy->error = source->error;
        copy->asked = source->asked;
        text_copy(&copy->compiled, &source->compiled);
    }
    to->revision = from->revision;
}

void sources_free(Sources *sources) {
    sources_truncate(sources, 0);
    LIST_FREE(sources->all);
    LIST_FREE(sources->maps);
    for (int i = 0; i < sources->typed_maps.count; i++) {
        map_destroy(sources->typed_maps.items[i].map);
        memory_free(sources->typed_maps.items[i].text);
    }
    LIST_FREE(sources->typed_maps);
    artworks_free(&sources->artworks);
    text_free(&sources->notes);
    sources->revision = sources->told = 0;
}

void sources_quote(const Sources *sources, Fault *fault) {
    const Source *source = sources_find(sources, fault->file);
    if (!source || fault->line < 1 || is_wide_text(source->bytes.bytes, (size_t)source->bytes.length)) return;
    Text line = {0};
    text_add_line_of(&line, &source->bytes, fault->line);
    const char *start = text_string(&line);
    string_copy(fault->source, sizeof fault->source, start + strspn(start, " \t"));
    text_free(&line);
}

const char *sources_untold(Sources *sources) {
    const char *untold = text_string(&sources->notes) + sources->told;
    sources->told = sources->notes.length;
    return untold;
}
