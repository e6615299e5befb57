#include "lab/sheets/files.h"

#include <math.h>
#include <string.h>

#include "base/escape.h"
#include "base/platform.h"
#include "lab/results/csv.h"
#include "lab/results/numerals.h"

static const char BASE_TITLE[] = "spar:base";

static bool is_csv(const char *path) {
    return string_ends_with_caseless(path, ".csv") || string_ends_with_caseless(path, ".tsv");
}

static bool is_workbook(const char *path) {
    static const char *const ENDINGS[] = {".xlsx", ".xlsm", ".xls", ".ods", ".fods", ".numbers"};
    for (int i = 0; i < COUNT_OF(ENDINGS); i++)
        if (string_ends_with_caseless(path, ENDINGS[i])) return true;
    return false;
}

bool sheet_has_spreadsheet_ending(const char *path) {
    return is_csv(path) || is_workbook(path);
}

static bool mentions(const Text *bytes, const char *word) {
    for (const char *at = text_string(bytes); *at; at++)
        if (string_starts_with_caseless(at, word)) return true;
    return false;
}

// One that cannot be read may be, and reading it will say why.
static bool may_be_spars(const char *path) {
    Text bytes = {0};
    bool may_be = file_read(path, &bytes) != 0 || is_wide_text(bytes.bytes, (size_t)bytes.length) ||
                  mentions(&bytes, BASE_TITLE) || mentions(&bytes, "(worked out)");
    text_free(&bytes);
    return may_be;
}

static void add_once(StringList *files, const char *path) {
    for (int i = 0; i < files->count; i++)
        if (paths_are_same(files->items[i], path)) return;
    strings_add(files, path);
}

static bool find_in_folder(const char *folder, StringList *files, Text *notes, Fault *fault) {
    StringList entries = {0};
    bool has_any = false;
    folder_entries(folder, &entries);
    for (int i = 0; i < entries.count; i++) {
        const char *path = entries.items[i];
        if (is_workbook(path)) {
            text_format(notes, "%s: note: passed over; to import a workbook, save it as CSV\n", path);
        } else if (is_csv(path) && !may_be_spars(path)) {
            text_format(notes, "%s: note: passed over, since it has no column %s; to import it, name it\n",
                        path, BASE_TITLE);
        } else if (is_csv(path)) {
            add_once(files, path);
            has_any = true;
        }
    }
    strings_free(&entries);
    return has_any ||
           fault_set(fault, folder, 0, "there are no sheets here; spar export --sheets writes them");
}

bool sheet_find_files(const char *path, StringList *files, Text *notes, Fault *fault) {
    PathKind kind = path_info(path).kind;
    if (kind == PATH_MISSING) return fault_set(fault, path, 0, "no such file or folder");
    if (kind == PATH_FOLDER) return find_in_folder(path, files, notes, fault);
    if (is_workbook(path))
        return fault_set(fault, path, 0,
                         "spar reads no workbook; save it from the spreadsheet as \"CSV UTF-8\"");
    add_once(files, path);
    return true;
}

void sheet_name_journal(const char *path, Text *out) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    text_format(out, "%.*s.%s.imported", (int)(name - path), path, name);
}

// NaN if it is no number. The Lua allows for a percent sign. Accountants put a negative number in brackets.
static double value_of(const char *cell, char mark) {
    static const char *const ENDINGS[] = {"%", " ", "\xc2\xa0", "\xe2\x80\xaf"};
    if (strlen(cell) >= NAME_SIZE) return NAN;
    Name plain = name_from(cell);
    if (*cell == '(' && string_ends_with(cell, ")") && cell[1] != '-') {
        plain.text[0] = '-';
        plain.text[strlen(cell) - 1] = '\0';
    }
    for (int i = 0; i < COUNT_OF(ENDINGS); i++)
        if (string_ends_with(plain.text, ENDINGS[i]))
            plain.text[strlen(plain.text) - strlen(ENDINGS[i])] = '\0';
    double number = 0;
    return numeral_read(plain.text, mark, &number) ? number : NAN;
}

// Returns how many line breaks its cells hold.
static int add_line(Data *given, const Csv *csv, const Record *record, int number) {
    int breaks = 0;
    data_open(given, NULL, DATA_RECORD);
    data_integer(given, "line", record->line);
    data_integer(given, "number", number);
    data_open(given, "cells", DATA_LIST);
    for (int column = 0; column < record->count; column++) {
        data_string(given, NULL, csv_cell(csv, record, column));
        for (const char *at = csv_cell(csv, record, column); *at; at++)
            breaks += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    data_close(given);
    for (const char *mark = ".,"; *mark; mark++) {
        data_open(given, *mark == '.' ? "points" : "commas", DATA_LIST);
        for (int column = 0; column < record->count; column++)
            data_number(given, NULL, value_of(csv_cell(csv, record, column), *mark));
        data_close(given);
    }
    data_close(given);
    return breaks;
}

static void add_lines(Data *given, const char *key, const Csv *csv) {
    data_open(given, key, DATA_LIST);
    for (int i = 0, breaks = 0; i < csv->records.count; i++)
        breaks += add_line(given, csv, &csv->records.items[i], csv->records.items[i].line - breaks);
    data_close(given);
}

static bool parse(const char *path, Csv *csv, Fault *fault) {
    Text bytes = {0};
    int error = file_read(path, &bytes);
    bool parsed = error
                      ? fault_set(fault, path, 0, "cannot read: %s", file_explain(error))
                      : csv_parse(csv, path, &bytes, mentions(&bytes, BASE_TITLE) ? BASE_TITLE : "id", fault);
    text_free(&bytes);
    return parsed;
}

// A journal that cannot be read only costs a conflict.
static bool add_sheet(const char *path, Data *given, Fault *fault) {
    Csv csv = {0}, journal = {0};
    Text name = {0};
    Fault unheard;
    bool parsed = parse(path, &csv, fault);
    sheet_name_journal(path, &name);
    if (!parse(name.bytes, &journal, &unheard)) journal.records.count = 0;
    data_open(given, NULL, DATA_RECORD);
    data_string(given, "path", path);
    data_string(given, "delimiter", (char[]){csv.delimiter, '\0'});
    add_lines(given, "lines", &csv);
    add_lines(given, "journal", &journal);
    data_close(given);
    csv_free(&csv);
    csv_free(&journal);
    text_free(&name);
    return parsed;
}

bool sheet_read_files(const StringList *files, Data *given, Fault *fault) {
    bool parsed = true;
    data_open(given, "sheets", DATA_LIST);
    for (int i = 0; parsed && i < files->count; i++)
        parsed = add_sheet(files->items[i], given, fault);
    data_close(given);
    return parsed;
}

// With a decimal comma, a negative number would be taken for a formula.
static void add_cell(Text *csv, const char *cell, const char *delimiter) {
    if (*delimiter != ',' && !isnan(value_of(cell, ',')))
        text_add(csv, cell);
    else
        escape_csv(csv, cell);
}

const char *sheet_take_table(const Data *answer, int *at, Text *csv) {
    Datum path = data_read(answer, at), cell;
    if (path.kind == DATA_END) return NULL;
    const char *delimiter = data_read(answer, at).string;
    for (data_read(answer, at); data_read(answer, at).kind != DATA_END; text_add(csv, "\n"))
        for (int column = 0; (cell = data_read(answer, at)).kind != DATA_END; column++) {
            text_add(csv, column > 0 ? delimiter : "");
            add_cell(csv, cell.string, delimiter);
        }
    return path.string;
}

void sheet_take_strings(const Data *answer, int *at, StringList *strings) {
    data_read(answer, at);
    for (Datum item; (item = data_read(answer, at)).kind != DATA_END;)
        strings_add(strings, item.string);
}
