#include "workbench/writeback.h"

#include <string.h>

#include "base/platform.h"
#include "script/sources/fields.h"

bool writeback_replace(const char *path, const Text *old, const Text *bytes, Fault *fault) {
    Text now = {0}, folder = {0};
    bool is_known = file_read(path, &now) == 0 || path_info(path).kind == PATH_MISSING;
    bool unchanged = is_known && text_equal(&now, old);
    const char *last_slash = strrchr(path, '/');
    if (last_slash) text_add_bytes(&folder, path, (size_t)(last_slash - path));
    bool written = unchanged ? (folder.length == 0 || folder_create(folder.bytes, fault)) &&
                                   file_write(path, bytes->bytes, (size_t)bytes->length, fault)
                             : fault_set(fault, path, 0, "it has been edited since it was loaded");
    text_free(&now);
    text_free(&folder);
    return written;
}

// Several tables on one line may have the definition's name. The rehearsal tells which is the one.
static bool try_own_table(Rehearsal *rehearsal, const ValueEdit *edit, const Definitions *wanted) {
    enum { TABLES_TRIED = 4 };
    const char *file = edit->place.file;
    const Source *source = sources_read(&rehearsal->sources, file);
    FieldAddress address = {wanted->line, edit->place.name.text, edit->place.path, 0};
    Text draft = {0}, unheard = {0};
    bool passed = false;
    for (; !passed && address.skipped < TABLES_TRIED; address.skipped++) {
        text_clear(&draft);
        passed = field_rewrite(&source->bytes, address, edit->value, &draft) &&
                 rehearsal_try(rehearsal, edit, wanted, (Rewrite){file, &draft, false}, &unheard);
    }
    text_free(&draft);
    text_free(&unheard);
    return passed;
}

typedef struct {
    Rehearsal *rehearsal;
    const ValueEdit *edit;
    const Definitions *wanted;
    const Text *source;
    int steps_left;
} Search;

// Loads the file with them all changed. Other fields may refuse the edit's value, as a count does a fraction,
// so there is a second one to fall back on.
static bool may_hold_it(const Search *search, const Literal *literals, int count) {
    const double probes[] = {search->edit->value, search->wanted->written + 1};
    for (int i = 0; i < COUNT_OF(probes); i++) {
        Text bytes = {0};
        literals_rewrite(search->source, literals, count, probes[i], &bytes);
        Rewrite rewrite = {search->edit->place.file, &bytes, true};
        double found = rehearsal_peek(search->rehearsal, search->edit, rewrite);
        text_free(&bytes);
        if (!isnan(found)) return found == probes[i];
    }
    return true;
}

static bool try_literal(const Search *search, const Literal *literal) {
    Text bytes = {0}, unheard = {0};
    literals_rewrite(search->source, literal, 1, search->edit->value, &bytes);
    Rewrite rewrite = {search->edit->place.file, &bytes, true};
    bool passed = rehearsal_try(search->rehearsal, search->edit, search->wanted, rewrite, &unheard);
    text_free(&bytes);
    text_free(&unheard);
    return passed;
}

static bool try_literals(Search *search, const Literal *literals, int count) {
    if (count == 0 || search->steps_left-- <= 0) return false;
    if (count == 1) return try_literal(search, literals);
    int half = count / 2;
    return may_hold_it(search, literals, count) &&
           (try_literals(search, literals, half) || try_literals(search, literals + half, count - half));
}

// For a number that comes by way of a call or a name. A script's locals cannot be looked into, so for what a
// script makes only the numbers from the constructor's line on are tried.
static bool try_any_literal(Rehearsal *rehearsal, const ValueEdit *edit, const Definitions *wanted) {
    enum { STEPS_MOST = 100 };
    const Text *source = &sources_read(&rehearsal->sources, edit->place.file)->bytes;
    Literals literals = {0};
    literals_find(source, wanted->by_script ? wanted->line : 1, wanted->written, &literals);
    bool passed =
        try_literals(&(Search){rehearsal, edit, wanted, source, STEPS_MOST}, literals.items, literals.count);
    LIST_FREE(literals);
    return passed;
}

bool writeback_may_edit(Rehearsal *rehearsal, const char *file) {
    return !project_is_shipped(rehearsal->options->script.host.project, file) &&
           !source_is_exported(sources_read(&rehearsal->sources, file));
}

bool writeback_try_own_file(Rehearsal *rehearsal, const ValueEdit *edit, const Definitions *wanted) {
    return writeback_may_edit(rehearsal, edit->place.file) &&
           (try_own_table(rehearsal, edit, wanted) || try_any_literal(rehearsal, edit, wanted));
}

// `file` comes in as the tuning file, and is changed to the edit's own if the value has a place there.
static bool rehearse(Rehearsal *rehearsal, const ValueEdit *edit, const char **file, Text *objection) {
    Definitions wanted = {0};
    bool passed = rehearsal_aim(rehearsal, edit, &wanted, objection);
    if (passed && writeback_try_own_file(rehearsal, edit, &wanted)) {
        *file = edit->place.file;
    } else if (passed && wanted.tuning.length == 0) {
        text_format(objection, TUNING_IS_NO_LIST, *file);
        passed = false;
    } else if (passed) {
        passed = rehearsal_try(rehearsal, edit, &wanted, (Rewrite){*file, &wanted.tuning, false}, objection);
    }
    definitions_free(&wanted);
    return passed;
}

static void describe(const ValueEdit *edit, Text *out) {
    text_format(out, "%s: %s = ", edit->place.name.text, edit->place.path);
    text_add_number(out, edit->value);
}

// `files` has the file that each edit went into, or "".
static bool save_file(Rehearsal *rehearsal, const char *file, const ValueEdits *edits,
                      const StringList *files, Text *report) {
    const Source *old = sources_read(rehearsal->options->script.host.sources, file);
    Fault fault;
    bool saved =
        writeback_replace(file, &old->bytes, &sources_read(&rehearsal->sources, file)->bytes, &fault);
    for (int i = 0; i < edits->count; i++) {
        if (strcmp(files->items[i], file) != 0) continue;
        describe(&edits->items[i], report);
        if (saved)
            text_format(report, " is saved in %s\n", file);
        else
            text_format(report, " is not saved: %s: %s\n", fault.file, fault.message);
    }
    return saved;
}

bool writeback_save(const MatchOptions *options, const ValueEdits *edits, Text *report) {
    Rehearsal rehearsal = rehearsal_begin(options);
    StringList files = {0};
    Text tuning = {0}, objection = {0};
    text_format(&tuning, "%s" TUNING_FILE, options->script.host.project->root);
    bool all = true;
    for (int i = 0; i < edits->count; i++) {
        text_clear(&objection);
        const char *file = tuning.bytes;
        bool passed = rehearse(&rehearsal, &edits->items[i], &file, &objection);
        strings_add(&files, passed ? file : "");
        if (passed) continue;
        all = false;
        describe(&edits->items[i], report);
        text_format(report, " is not saved: %s\n", objection.bytes);
    }
    for (int i = 0; i < files.count; i++)
        if (*files.items[i] && strings_find(&files, files.items[i]) == i)
            all &= save_file(&rehearsal, files.items[i], edits, &files, report);
    rehearsal_end(&rehearsal);
    strings_free(&files);
    text_free(&tuning);
    text_free(&objection);
    return all;
}
