#include "lab/sheets/import.h"

#include "base/platform.h"
#include "lab/sheets/plan.h"

typedef struct {
    SheetsPlan plan;
    Rehearsal rehearsal;
    StringList changes;
    Data conclusion;
    int journals_at; // in that
    SheetsReport *report;
} Import;

static bool stands(const Import *import, Fault *fault) {
    const StringList *problems = &import->plan.problems;
    plan_add_some(problems, &import->report->remarks);
    return problems->count == 0 || fault_set(fault, "", 0, "nothing is imported");
}

static bool rehearse(Import *import, Fault *fault) {
    SheetsPlan *plan = &import->plan;
    Text objection = {0};
    bool passed = batch_rehearse(&plan->batch, &import->rehearsal, &objection);
    for (int i = 0; !passed && i < plan->cells.count; i++)
        if (!plan->batch.edits.items[i].file) strings_add(&plan->problems, plan->cells.items[i]);
    plan_add_some(&plan->problems, &import->report->remarks);
    if (!passed)
        fault_set(fault, "", 0, "nothing is imported, since %s cannot be saved: %s",
                  plan->problems.count == 1 ? "this edit" : "one of these edits", objection.bytes);
    text_free(&objection);
    return passed;
}

// Adds what the rehearsed texts define, and the file of each edit.
static bool survey(Import *import, Data *given, Fault *fault) {
    const Batch *batch = &import->plan.batch;
    bool is_surveyed = true;
    if (batch->edits.count > 0) {
        LoadedFiles loaded;
        is_surveyed = rehearsal_load(&import->rehearsal, &loaded, fault) &&
                      catalogue_ask(loaded.script, "sheets.import", "survey", NULL, given, fault);
        loaded_files_close(&loaded);
    }
    data_open(given, "files", DATA_LIST);
    for (int i = 0; i < batch->edits.count; i++)
        data_string(given, NULL, batch->edits.items[i].file);
    data_close(given);
    return is_surveyed;
}

static bool conclude(Import *import, Fault *fault) {
    Data given = {0};
    bool is_concluded =
        survey(import, &given, fault) && catalogue_ask(import->plan.loaded.script, "sheets.import",
                                                       "conclude", &given, &import->conclusion, fault);
    sheet_take_strings(&import->conclusion, &import->journals_at, &import->plan.problems);
    sheet_take_strings(&import->conclusion, &import->journals_at, &import->changes);
    data_free(&given);
    return is_concluded && stands(import, fault);
}

static void save_journals(Import *import) {
    Text csv = {0}, path = {0};
    for (const char *sheet; (sheet = sheet_take_table(&import->conclusion, &import->journals_at, &csv));) {
        Fault fault;
        sheet_name_journal(sheet, &path);
        if (csv.length > 0 && !file_write(path.bytes, csv.bytes, (size_t)csv.length, &fault))
            text_format(&import->report->remarks,
                        "%s: note: %s; export again before you edit these cells again\n", path.bytes,
                        fault.message);
        text_clear(&csv);
        text_clear(&path);
    }
    text_free(&csv);
    text_free(&path);
}

static bool save(Import *import, Fault *fault) {
    bool is_saved = batch_save(&import->plan.batch, &import->rehearsal, fault);
    if (is_saved)
        save_journals(import);
    else
        fault_describe(fault, &import->report->remarks);
    return is_saved || fault_set(fault, "", 0, "nothing is imported");
}

static void list_changes(const Import *import, bool is_dry) {
    Text *out = &import->report->out;
    int count = import->plan.batch.edits.count;
    for (int i = 0; i < import->changes.count; i++)
        text_format(out, "%s\n", import->changes.items[i]);
    if (count == 0)
        text_add(out, "nothing to import: no cell has an edit that the Lua files lack\n");
    else
        text_format(out, "%d number%s %s\n", count, count == 1 ? "" : "s",
                    is_dry ? "would be imported; nothing is written" : "imported");
}

static bool carry_out(Import *import, const MatchOptions *options, bool is_dry, Fault *fault) {
    import->rehearsal = rehearsal_begin(options);
    import->rehearsal.files = &import->plan.scripts;
    bool is_done = rehearse(import, fault) && conclude(import, fault) && (is_dry || save(import, fault));
    if (is_done) list_changes(import, is_dry);
    rehearsal_end(&import->rehearsal);
    return is_done;
}

bool sheets_import(const MatchOptions *options, const StringList *paths, bool is_dry, SheetsReport *report,
                   Fault *fault) {
    Import import = {.report = report};
    StringList files = {0};
    Data sheets = {0};
    bool is_done = true;
    for (int i = 0; is_done && i < paths->count; i++)
        is_done = sheet_find_files(paths->items[i], &files, &report->remarks, fault);
    is_done = is_done && sheet_read_files(&files, &sheets, fault) &&
              plan_open(&import.plan, &options->script.host, &sheets, fault);
    plan_add_some(&import.plan.notes, &report->remarks);
    is_done = is_done && stands(&import, fault) && carry_out(&import, options, is_dry, fault);
    plan_close(&import.plan);
    strings_free(&import.changes);
    strings_free(&files);
    data_free(&import.conclusion);
    data_free(&sheets);
    return is_done;
}
