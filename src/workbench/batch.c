// Each rehearsal loads the edits that have no place yet as tweaks. So every step must define the same as the
// last one will, and edits that are valid only together never meet a state that has half of them.
#include "workbench/batch.h"

#include <string.h>

#include "base/platform.h"
#include "script/sources/fields.h"
#include "workbench/writeback.h"

typedef LIST(BatchEdit *) Group;

typedef struct {
    Batch *batch;
    Rehearsal *rehearsal;
    const ValueEdit *witness; // the edit by which `wanted` was read
    Definitions wanted;
} Saving;

static void lay_over_unsaved(const Saving *saving) {
    Text *unsaved = &saving->rehearsal->unsaved;
    text_clear(unsaved);
    for (int i = 0; i < saving->batch->edits.count; i++) {
        const BatchEdit *one = &saving->batch->edits.items[i];
        if (!one->file) text_format(unsaved, "%s\t%.17g\n", one->edit.place.key, one->edit.value);
    }
}

static const Text *present_text(const Saving *saving, const char *file) {
    return &sources_read(&saving->rehearsal->sources, file)->bytes;
}

static FieldAddress address_of(const BatchEdit *one) {
    return (FieldAddress){one->line, one->edit.place.name.text, one->edit.place.path, 0};
}

// `drafts` has room for a text for each edit.
static int draft_tables(const Saving *saving, BatchEdit *const *group, int count, Text *drafts,
                        Rewrite *rewrites) {
    int files = 0;
    for (int i = 0; i < count; i++) {
        const char *file = group[i]->edit.place.file;
        if (files == 0 || strcmp(rewrites[files - 1].file, file) != 0) {
            text_copy(&drafts[files], present_text(saving, file));
            rewrites[files] = (Rewrite){file, &drafts[files], false};
            files++;
        }
        Text next = {0};
        if (field_rewrite(&drafts[files - 1], address_of(group[i]), group[i]->edit.value, &next))
            text_copy(&drafts[files - 1], &next);
        text_free(&next);
        group[i]->file = file;
    }
    return files;
}

// All at once, and where that fails, by halves.
static void try_tables(Saving *saving, BatchEdit *const *group, int count) {
    if (count == 0) return;
    Text *drafts = memory_new((size_t)count * sizeof *drafts), unheard = {0};
    Rewrite *rewrites = memory_new((size_t)count * sizeof *rewrites);
    int files = draft_tables(saving, group, count, drafts, rewrites);
    lay_over_unsaved(saving);
    bool passed = rehearsal_try_together(saving->rehearsal, saving->witness, &saving->wanted, rewrites, files,
                                         &unheard);
    for (int i = 0; i < count; i++) {
        text_free(&drafts[i]);
        if (!passed) group[i]->file = NULL;
    }
    memory_free(drafts);
    memory_free(rewrites);
    text_free(&unheard);
    if (passed || count == 1) return;
    try_tables(saving, group, count / 2);
    try_tables(saving, group + count / 2, count - count / 2);
}

// From the end of each file, since an added field moves the lines below it.
static int compare_places(const void *first, const void *second) {
    const BatchEdit *a = *(BatchEdit *const *)first, *b = *(BatchEdit *const *)second;
    int order = strcmp(a->edit.place.file, b->edit.place.file);
    return order != 0 ? order : a->line != b->line ? b->line - a->line : (a > b) - (a < b);
}

// `others` gets those that may yet have a place in their own file.
static void sort_out(const Saving *saving, Group *in_tables, Group *others) {
    for (int i = 0; i < saving->batch->edits.count; i++) {
        BatchEdit *one = &saving->batch->edits.items[i];
        if (!writeback_may_edit(saving->rehearsal, one->edit.place.file)) continue;
        const Text *source = present_text(saving, one->edit.place.file);
        Literals literals = {0};
        int line = 0;
        if (field_find(source, address_of(one), &line) != FIELD_COMPUTED) {
            LIST_PUSH(*in_tables, one);
            LIST_PUSH(*others, one);
        } else {
            literals_find(source, 1, one->written, &literals);
            if (literals.count > 0) LIST_PUSH(*others, one);
        }
        LIST_FREE(literals);
    }
    LIST_SORT(*in_tables, compare_places);
}

// An earlier edit may have changed the literal that this one shares.
static void try_alone(Saving *saving, BatchEdit *one) {
    Rehearsal *rehearsal = saving->rehearsal;
    Definitions wanted = {0};
    Text unheard = {0};
    one->file = one->edit.place.file;
    lay_over_unsaved(saving);
    bool passed = rehearsal_aim(rehearsal, &one->edit, &wanted, &unheard) &&
                  ((wanted.written == one->edit.value &&
                    rehearsal_try_together(rehearsal, &one->edit, &wanted, NULL, 0, &unheard)) ||
                   writeback_try_own_file(rehearsal, &one->edit, &wanted));
    if (!passed) one->file = NULL;
    definitions_free(&wanted);
    text_free(&unheard);
}

// Adds nothing if they cannot be put there.
static void draft_tuning(const Saving *saving, Text *draft) {
    LoadedFiles loaded;
    Data answer = {0};
    Fault fault;
    if (rehearsal_load(saving->rehearsal, &loaded, &fault) &&
        catalogue_ask(loaded.script, "catalogue", "tuning_with_tweaks", NULL, &answer, &fault))
        text_add(draft, data_read(&answer, &(int){0}).string);
    loaded_files_close(&loaded);
    data_free(&answer);
}

static bool try_tuning(Saving *saving, Text *objection) {
    Batch *batch = saving->batch;
    Text draft = {0};
    lay_over_unsaved(saving);
    if (saving->rehearsal->unsaved.length == 0) return true;
    draft_tuning(saving, &draft);
    text_clear(&saving->rehearsal->unsaved);
    if (draft.length == 0) text_format(objection, TUNING_IS_NO_LIST, batch->tuning);
    bool passed = draft.length > 0 && rehearsal_try(saving->rehearsal, saving->witness, &saving->wanted,
                                                    (Rewrite){batch->tuning, &draft, false}, objection);
    for (int i = 0; passed && i < batch->edits.count; i++)
        if (!batch->edits.items[i].file) batch->edits.items[i].file = batch->tuning;
    text_free(&draft);
    return passed;
}

bool batch_rehearse(Batch *batch, Rehearsal *rehearsal, Text *objection) {
    if (batch->edits.count == 0) return true;
    Saving saving = {.batch = batch, .rehearsal = rehearsal, .witness = &batch->edits.items[0].edit};
    Group in_tables = {0}, others = {0};
    Text tuning = {0};
    text_format(&tuning, "%s" TUNING_FILE, rehearsal->options->script.host.project->root);
    string_copy(batch->tuning, sizeof batch->tuning, tuning.bytes);
    lay_over_unsaved(&saving);
    bool passed = rehearsal_aim(rehearsal, saving.witness, &saving.wanted, objection);
    if (passed) sort_out(&saving, &in_tables, &others);
    try_tables(&saving, in_tables.items, in_tables.count);
    for (int i = 0; i < others.count; i++)
        if (!others.items[i]->file) try_alone(&saving, others.items[i]);
    passed = passed && try_tuning(&saving, objection);
    definitions_free(&saving.wanted);
    text_free(&tuning);
    LIST_FREE(in_tables);
    LIST_FREE(others);
    return passed;
}

static bool replace(Rehearsal *rehearsal, const char *file, bool is_undoing, Fault *fault) {
    const Source *old = sources_read(rehearsal->options->script.host.sources, file);
    const Text *new = &sources_read(&rehearsal->sources, file)->bytes;
    if (!is_undoing) return writeback_replace(file, &old->bytes, new, fault);
    if (source_bytes(old)) return writeback_replace(file, new, &old->bytes, fault);
    file_remove(file);
    return true;
}

bool batch_save(const Batch *batch, Rehearsal *rehearsal, Fault *fault) {
    StringList files = {0};
    for (int i = 0; i < batch->edits.count; i++)
        if (strings_find(&files, batch->edits.items[i].file) < 0)
            strings_add(&files, batch->edits.items[i].file);
    // A file that is read-only, as version control leaves them, shows before any other is touched.
    bool saved = true;
    for (int i = 0; saved && i < files.count; i++)
        saved = path_info(files.items[i]).kind == PATH_MISSING || file_can_be_written(files.items[i], fault);
    int written = 0;
    while (saved && written < files.count) {
        saved = replace(rehearsal, files.items[written], false, fault);
        written += saved;
    }
    Fault unheard;
    for (int i = 0; !saved && i < written; i++)
        if (!replace(rehearsal, files.items[i], true, &unheard))
            snprintf(fault->message + strlen(fault->message), sizeof fault->message - strlen(fault->message),
                     "\n%s: note: this file has been changed, and could not be put back", files.items[i]);
    strings_free(&files);
    return saved;
}
