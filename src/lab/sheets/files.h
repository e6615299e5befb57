// Sheets as files. lua/spar/internal/sheets says what their cells mean.
#pragma once

#include "base/data.h"
#include "base/fault.h"

// What a command has to say, a line each.
typedef struct {
    Text out, remarks;
} SheetsReport;

// Whether a spreadsheet would be expected to open it.
bool sheet_has_spreadsheet_ending(const char *path);
// Adds `path` if it is a file, and otherwise the sheets of spar's in that folder.
bool sheet_find_files(const char *path, StringList *files, Text *notes, Fault *fault);
// Adds the list `sheets`, with the lines of each file and of its journal.
bool sheet_read_files(const StringList *files, Data *given, Fault *fault);
// The hidden file beside a sheet, which holds what has been imported from it.
void sheet_name_journal(const char *path, Text *out);

// Reads a path, a delimiter and a list of lines from `*at` on, and adds those as CSV. NULL at the end.
const char *sheet_take_table(const Data *answer, int *at, Text *csv);
// Reads a list of strings from `*at` on.
void sheet_take_strings(const Data *answer, int *at, StringList *strings);
