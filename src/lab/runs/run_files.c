#include "lab/runs/run_files.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/hash.h"

enum { MARK_DIGITS = 4 };

static uint64_t fingerprint_source(const Source *source) {
    const char *slash = strrchr(source->path, '/');
    uint64_t hash = hash_string(0, slash ? slash + 1 : source->path);
    for (int at = 0; at < source->bytes.length; at += (int)strlen(source->bytes.bytes + at) + 1)
        hash = hash_string(hash, source->bytes.bytes + at);
    return hash;
}

// A map that was built for an earlier run does not ask for its tilesets again.
static bool is_part_of_asked_map(const Sources *sources, const Source *source) {
    for (int i = 0; i < sources->maps.count; i++) {
        const BuiltMap *built = &sources->maps.items[i];
        for (int input = 1; built->inputs.items[0]->asked && input < built->inputs.count; input++)
            if (built->inputs.items[input] == source) return true;
    }
    return false;
}

static bool can_be_named(const Project *project, const Source *source) {
    return !source->error && !project_is_internal(project, source->path);
}

// `late` gets NAME=DIGITS for each late one.
static uint64_t sum_asked(RunFiles *files, const Project *project, StringList *late) {
    const Sources *sources = &files->sources;
    uint64_t sum = 0;
    for (int i = 0; i < sources->all.count; i++) {
        const Source *source = sources->all.items[i];
        if (i == files->fingerprints.count)
            LIST_PUSH(files->fingerprints, source->error ? 0 : fingerprint_source(source));
        if (!source->asked && !is_part_of_asked_map(sources, source)) continue;
        sum += files->fingerprints.items[i];
        if (i < files->early || !can_be_named(project, source)) continue;
        Text entry = {0};
        text_format(&entry, "%s=%08x", project_relative(project, source->path),
                    (uint32_t)files->fingerprints.items[i]);
        LIST_PUSH(*late, entry.bytes);
    }
    for (int i = 0; i < sources->all.count; i++)
        sources->all.items[i]->asked = false;
    return sum;
}

void run_files_take_fingerprint(RunFiles *files, const Project *project, Text *out) {
    StringList late = {0};
    text_format(out, "x%016" PRIx64, sum_asked(files, project, &late));
    strings_sort(&late);
    for (int i = 0; i < late.count; i++)
        text_format(out, "|%s", late.items[i]);
    strings_free(&late);
}

static Name mark_of(const RunFiles *files, int index) {
    Name mark;
    snprintf(mark.text, sizeof mark.text, "%0*x", MARK_DIGITS, (uint16_t)files->fingerprints.items[index]);
    return mark;
}

void run_files_describe_early(RunFiles *files, const Project *project, Text *out) {
    StringList late = {0};
    text_format(out, "%08x-", (uint32_t)sum_asked(files, project, &late));
    strings_free(&late);
    for (int i = 0; i < files->early; i++)
        if (can_be_named(project, files->sources.all.items[i])) text_add(out, mark_of(files, i).text);
}

void run_files_name_changed(const RunFiles *files, const Project *project, const char *digits, Text *names) {
    for (int i = 0; *digits && i < files->early; i++) {
        const Source *source = files->sources.all.items[i];
        bool is_known = !can_be_named(project, source);
        for (size_t at = 0; at < strlen(digits); at += MARK_DIGITS)
            is_known |= string_starts_with(digits + at, mark_of(files, i).text);
        if (!is_known) text_format(names, "%s%s", names->length > 0 ? ", " : "", source->path);
    }
}

// Each is its path with a NUL, its error and length as ints, and its bytes.
void run_files_pack_news(RunFiles *files, Text *packed) {
    for (; files->shared < files->sources.all.count; files->shared++) {
        const Source *source = files->sources.all.items[files->shared];
        text_add_bytes(packed, source->path, strlen(source->path) + 1);
        text_add_bytes(packed, (const int[]){source->error, source->bytes.length}, 2 * sizeof(int));
        text_add_bytes(packed, source->bytes.bytes, (size_t)source->bytes.length);
    }
}

bool run_files_take_news(RunFiles *files, const Text *packed) {
    bool agrees = true;
    for (int at = 0; at < packed->length;) {
        const char *path = packed->bytes + at;
        int numbers[2];
        at += (int)strlen(path) + 1;
        memcpy(numbers, packed->bytes + at, sizeof numbers);
        Text bytes = {packed->bytes + at + sizeof numbers, numbers[1], 0};
        at += (int)sizeof numbers + bytes.length;
        const Source *known = sources_find(&files->sources, path);
        if (!known && agrees) sources_add_edit(&files->sources, path, &bytes, 0)->error = numbers[0];
        if (!known || (known->error == numbers[0] && text_equal(&known->bytes, &bytes))) continue;
        if (strings_find(&files->edited, path) < 0) strings_add(&files->edited, path);
        agrees = false;
    }
    files->shared = files->sources.all.count;
    return agrees;
}

void run_files_copy(RunFiles *to, const RunFiles *from) {
    sources_copy(&to->sources, &from->sources);
    LIST_COPY(to->fingerprints, from->fingerprints);
    to->early = from->early;
    to->shared = from->shared;
}

void run_files_free(RunFiles *files) {
    sources_free(&files->sources);
    LIST_FREE(files->fingerprints);
    strings_free(&files->edited);
}
