#include "lab/sheets/plan.h"

#include "base/escape.h"
#include "lab/sheets/files.h"

static void take_edits(const Data *answer, int *at, SheetsPlan *plan) {
    for (data_read(answer, at); data_read(answer, at).kind != DATA_END; data_read(answer, at)) {
        LIST_PUSH(plan->batch.edits, (BatchEdit){0});
        BatchEdit *one = &LIST_LAST(plan->batch.edits);
        FieldPlace *place = &one->edit.place;
        strings_add(&plan->cells, data_read(answer, at).string);
        string_copy(place->file, sizeof place->file, data_read(answer, at).string);
        place->name = name_from(data_read(answer, at).string);
        string_copy(place->path, sizeof place->path, data_read(answer, at).string);
        string_copy(place->key, sizeof place->key, data_read(answer, at).string);
        one->edit.value = data_read(answer, at).number;
        one->line = (int)data_read(answer, at).number;
        Datum written = data_read(answer, at);
        one->written = written.kind == DATA_NULL ? NAN : written.number;
    }
}

static bool load_homes(SheetsPlan *plan, const Data *sheets, Fault *fault) {
    Data answer = {0};
    int first = plan->scripts.count;
    bool loaded = catalogue_ask(plan->loaded.script, "sheets.import", "open", sheets, &answer, fault);
    sheet_take_strings(&answer, &(int){0}, &plan->scripts);
    for (int i = first; loaded && i < plan->scripts.count; i++)
        loaded = loaded_files_add(&plan->loaded, plan->scripts.items[i], fault);
    data_free(&answer);
    return loaded;
}

bool plan_open(SheetsPlan *plan, const Host *host, const Data *sheets, Fault *fault) {
    Data answer = {0};
    int at = 0;
    loaded_files_list(host->project, &plan->scripts);
    plan->is_loaded = true;
    bool is_made = loaded_files_open(&plan->loaded, host, NULL, &plan->scripts, fault) &&
                   load_homes(plan, sheets, fault) &&
                   catalogue_ask(plan->loaded.script, "sheets.import", "plan", NULL, &answer, fault);
    sheet_take_strings(&answer, &at, &plan->notes);
    sheet_take_strings(&answer, &at, &plan->problems);
    take_edits(&answer, &at, plan);
    data_free(&answer);
    return is_made;
}

void plan_add_some(const StringList *lines, Text *out) {
    enum { SHOWN_MOST = 30 };
    for (int i = 0; i < lines->count && i < SHOWN_MOST; i++) {
        escape_plain(out, lines->items[i]);
        text_add(out, "\n");
    }
    if (lines->count > SHOWN_MOST) text_format(out, "and %d more\n", lines->count - SHOWN_MOST);
}

void plan_close(SheetsPlan *plan) {
    if (plan->is_loaded) loaded_files_close(&plan->loaded);
    StringList *const lists[] = {&plan->scripts, &plan->notes, &plan->problems, &plan->cells};
    for (int i = 0; i < COUNT_OF(lists); i++)
        strings_free(lists[i]);
    LIST_FREE(plan->batch.edits);
}
