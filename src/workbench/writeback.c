#include "workbench/writeback.h"

#include <string.h>

#include "base/platform.h"
#include "script/sources/fields.h"

static bool is_same_folder(const char *a, const char *b) {
    Text first = {0}, second = {0};
    bool same = path_resolve(*a ? a : ".", &first) && path_resolve(*b ? b : ".", &second) &&
                text_equal(&first, &second);
    text_free(&first);
    text_free(&second);
    return same;
}

static bool is_borrowed(const Project *project, const char *file) {
    return string_starts_with(file, project->shipped) &&
           string_starts_with(file + strlen(project->shipped), "lua/") &&
           !is_same_folder(project->root, project->shipped);
}

static bool write_override(const Project *project, const char *file, const Text *bytes, Text *written,
                           Fault *fault) {
    text_format(written, "%s%s", project->root, file + strlen(project->shipped));
    if (path_info(written->bytes).kind != PATH_MISSING)
        return fault_set(fault, written->bytes, 0, "it has appeared since %s was read", file);
    char *last_slash = strrchr(written->bytes, '/');
    *last_slash = '\0';
    bool has_folder = folder_create(written->bytes, fault);
    *last_slash = '/';
    return has_folder && file_write(written->bytes, bytes->bytes, (size_t)bytes->length, fault);
}

static bool replace_file(const Source *source, const Text *bytes, Text *written, Fault *fault) {
    Text now = {0};
    bool unchanged = file_read(source->path, &now) == 0 && text_equal(&now, &source->bytes);
    text_free(&now);
    text_add(written, source->path);
    if (!unchanged) return fault_set(fault, source->path, 0, "it has been edited since it was loaded");
    return file_write(source->path, bytes->bytes, (size_t)bytes->length, fault);
}

static int count_lines(const Text *text) {
    int lines = 0;
    for (int i = 0; i < text->length; i++)
        lines += text->bytes[i] == '\n' || (text->bytes[i] == '\r' && text->bytes[i + 1] != '\n');
    return lines;
}

// A field that is added on a line of its own moves down the calls that come after it.
static bool apply(Text *draft, ValueEdit *edits, int index, int count) {
    const ValueEdit *edit = &edits[index];
    Text next = {0};
    if (!field_rewrite(draft, (FieldAddress){edit->line, edit->name.text, edit->path}, edit->value, &next))
        return false;
    int common = 0, added = count_lines(&next) - count_lines(draft);
    while (common < draft->length && draft->bytes[common] == next.bytes[common])
        common++;
    draft->length = common;
    for (int i = index + 1, unmoved = count_lines(draft) + 1; i < count; i++)
        edits[i].line += edits[i].line > unmoved ? added : 0;
    text_free(draft);
    *draft = next;
    return true;
}

static void describe(const ValueEdit *edit, Text *out) {
    text_format(out, "%s: %s = ", edit->name.text, edit->path);
    text_add_number(out, edit->value);
}

static void refuse_computed(const Text *draft, const ValueEdit *edit, Text *report) {
    int line = 0;
    field_find(draft, (FieldAddress){edit->line, edit->name.text, edit->path}, &line);
    describe(edit, report);
    text_format(report, " is not saved: it is computed at %s:%d\n", edit->file, line);
}

static bool save_file(const Project *project, const Source *source, ValueEdit *edits, int count,
                      Text *report) {
    Text draft = {0}, written = {0};
    int done = 0;
    text_copy(&draft, &source->bytes);
    for (int i = 0; i < count; i++) {
        if (apply(&draft, edits, i, count))
            edits[done++] = edits[i];
        else
            refuse_computed(&draft, &edits[i], report);
    }
    Fault fault;
    bool saved = done > 0 && (is_borrowed(project, source->path)
                                  ? write_override(project, source->path, &draft, &written, &fault)
                                  : replace_file(source, &draft, &written, &fault));
    for (int i = 0; i < done; i++) {
        describe(&edits[i], report);
        if (saved)
            text_format(report, " is saved in %s%s\n", written.bytes,
                        is_borrowed(project, source->path) ? ", your own copy of spar's file" : "");
        else
            text_format(report, " is not saved: %s: %s\n", fault.file, fault.message);
    }
    text_free(&draft);
    text_free(&written);
    return saved && done == count;
}

bool writeback_save(const Project *project, const Sources *sources, const ValueEdits *edits, Text *report) {
    StringList files = {0};
    ValueEdits own = {0};
    bool all = true;
    for (int i = 0; i < edits->count; i++) {
        const char *file = edits->items[i].file;
        if (strings_find(&files, file) >= 0) continue;
        strings_add(&files, file);
        own.count = 0;
        for (int other = i; other < edits->count; other++)
            if (strcmp(edits->items[other].file, file) == 0) LIST_PUSH(own, edits->items[other]);
        const Source *source = sources_find(sources, file);
        if (!source) text_format(report, "%s is not saved: this fight has not read it\n", file);
        all &= source && save_file(project, source, own.items, own.count, report);
    }
    strings_free(&files);
    LIST_FREE(own);
    return all;
}
