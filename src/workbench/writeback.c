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

bool writeback_take_over(const Project *project, const Source *source, Text *own, Fault *fault) {
    if (!is_borrowed(project, source->path)) {
        text_add(own, source->path);
        return true;
    }
    return write_override(project, source->path, &source->bytes, own, fault) ||
           path_info(own->bytes).kind == PATH_FILE;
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
static void follow_lines(const Text *old, const Text *new, ValueEdit *later, int count) {
    Text common = {old->bytes, 0, 0};
    while (common.length < old->length && old->bytes[common.length] == new->bytes[common.length])
        common.length++;
    int unmoved = count_lines(&common) + 1, added = count_lines(new) - count_lines(old);
    for (int i = 0; i < count; i++)
        later[i].place.line += later[i].place.line > unmoved ? added : 0;
}

static void describe(const ValueEdit *edit, Text *out) {
    text_format(out, "%s: %s = ", edit->place.name.text, edit->place.path);
    text_add_number(out, edit->value);
}

// Several tables on one line may have the definition's name. The rehearsal tells which is the one.
static bool rewrite(Rehearsal *rehearsal, const Text *draft, const ValueEdit *edit, Text *next,
                    Text *report) {
    enum { TABLES_TRIED = 4 };
    FieldAddress address = {edit->place.line, edit->place.name.text, edit->place.path, 0};
    Text objection = {0};
    int line = 0;
    bool passed = false;
    field_find(draft, address, &line);
    for (; !passed && address.skipped < TABLES_TRIED; address.skipped++) {
        text_clear(next);
        if (!field_rewrite(draft, address, edit->value, next)) continue;
        text_clear(&objection);
        field_find(draft, address, &line);
        passed = rehearsal_try(rehearsal, edit, next, &objection);
    }
    if (!passed) describe(edit, report);
    if (!passed && objection.length == 0)
        text_format(report, " is not saved: it is computed at %s:%d\n", edit->place.file, line);
    else if (!passed)
        text_format(report, " is not saved: writing it at %s:%d %s\n", edit->place.file, line,
                    objection.bytes);
    text_free(&objection);
    return passed;
}

// Leaves in `edits` only those that it has made, and returns how many they are.
static int make_draft(Rehearsal *rehearsal, ValueEdit *edits, int count, Text *draft, Text *report) {
    Text next = {0};
    int done = 0;
    for (int i = 0; i < count; i++) {
        if (!rewrite(rehearsal, draft, &edits[i], &next, report)) continue;
        follow_lines(draft, &next, edits + i + 1, count - i - 1);
        text_copy(draft, &next);
        edits[done++] = edits[i];
    }
    text_free(&next);
    return done;
}

static bool save_file(Rehearsal *rehearsal, const Source *source, ValueEdit *edits, int count, Text *report) {
    const Project *project = rehearsal->options->script.host.project;
    Text draft = {0}, written = {0};
    text_copy(&draft, &source->bytes);
    int done = make_draft(rehearsal, edits, count, &draft, report);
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

bool writeback_save(const MatchOptions *options, const ValueEdits *edits, Text *report) {
    Rehearsal rehearsal = rehearsal_begin(options);
    StringList files = {0};
    ValueEdits own = {0};
    bool all = true;
    for (int i = 0; i < edits->count; i++) {
        const char *file = edits->items[i].place.file;
        if (strings_find(&files, file) >= 0) continue;
        strings_add(&files, file);
        own.count = 0;
        for (int other = i; other < edits->count; other++)
            if (strcmp(edits->items[other].place.file, file) == 0) LIST_PUSH(own, edits->items[other]);
        const Source *source = sources_find(options->script.host.sources, file);
        if (!source) text_format(report, "%s is not saved: this fight has not read it\n", file);
        all &= source && save_file(&rehearsal, source, own.items, own.count, report);
    }
    rehearsal_end(&rehearsal);
    strings_free(&files);
    LIST_FREE(own);
    return all;
}
