#include "lab/sheets/export.h"

#include "base/ownership.h"
#include "base/platform.h"
#include "lab/sheets/plan.h"

// In the order of the kinds in lua/spar/internal/sheets/rows.lua.
static const char *const NAMES[] = {"robots.csv", "actions.csv", "overlays.csv"};

static bool find_old(const char *folder, StringList *paths, StringList *old, Fault *fault) {
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        Text path = {0};
        text_format(&path, "%s%s%s", folder, string_ends_with(folder, "/") ? "" : "/", NAMES[i]);
        LIST_PUSH(*paths, path.bytes);
        if (ownership_has_content(path.bytes)) strings_add(old, path.bytes);
        if (!ownership_check(path.bytes, OUTPUT_SHEET, fault)) return false;
    }
    return true;
}

static bool holds_no_edits(const Host *host, const char *folder, const Data *sheets, Text *remarks,
                           Fault *fault) {
    SheetsPlan plan = {0};
    Host quiet = *host;
    quiet.print = NULL;
    bool is_planned = plan_open(&plan, &quiet, sheets, fault);
    bool has_edits = plan.problems.count > 0 || plan.cells.count > 0;
    plan_add_some(plan.problems.count > 0 ? &plan.problems : &plan.cells, remarks);
    plan_close(&plan);
    return is_planned &&
           (!has_edits ||
            fault_set(fault, folder, 0,
                      "these sheets have edits that were never imported, so they are left as they "
                      "are; run spar import on them, delete them, or name another folder"));
}

static bool can_write_all(const Data *tables, const char *folder, Fault *fault) {
    Text csv = {0};
    int at = 0;
    bool can =
        (tables->bytes.length > 0 || fault_set(fault, "", 0, "there is no robot, action or overlay here")) &&
        folder_create(folder, fault);
    for (const char *path; can && (path = sheet_take_table(tables, &at, &csv));)
        can = file_can_be_written(path, fault);
    text_free(&csv);
    return can;
}

// Excel takes a file for UTF-8 only if it has the mark, so a sheet that it has saved keeps that.
static bool write_sheet(const char *path, const Text *csv, Fault *fault) {
    Text bytes = {0};
    file_read(path, &bytes);
    bytes.length = (int)utf8_mark_length(bytes.bytes, (size_t)bytes.length);
    text_add(&bytes, text_string(csv));
    bool written = file_write(path, bytes.bytes, (size_t)bytes.length, fault);
    text_free(&bytes);
    return written;
}

// The new bases hold all that a journal did.
static bool write_all(const Data *tables, Text *out, Fault *fault) {
    Text csv = {0}, journal = {0};
    int at = 0;
    bool written = true;
    for (const char *path; written && (path = sheet_take_table(tables, &at, &csv));) {
        written = write_sheet(path, &csv, fault);
        sheet_name_journal(path, &journal);
        if (written) file_remove(journal.bytes);
        if (written) text_format(out, "wrote %s\n", path);
        text_clear(&csv);
        text_clear(&journal);
    }
    text_free(&csv);
    text_free(&journal);
    return written;
}

bool sheets_export(const Host *host, Script *script, const char *folder, SheetsReport *report, Fault *fault) {
    StringList paths = {0}, old = {0};
    Data given = {0}, tables = {0};
    bool is_free = find_old(folder, &paths, &old, fault) && sheet_read_files(&old, &given, fault) &&
                   (old.count == 0 || holds_no_edits(host, folder, &given, &report->remarks, fault));
    data_strings(&given, "paths", &paths);
    bool written = is_free && catalogue_load_hooked(script, fault) &&
                   catalogue_ask(script, "sheets.export", "sheets", &given, &tables, fault) &&
                   can_write_all(&tables, folder, fault) && write_all(&tables, &report->out, fault);
    strings_free(&paths);
    strings_free(&old);
    data_free(&given);
    data_free(&tables);
    return written;
}
