// A CSV file as rows of text cells, as spar or a spreadsheet has saved it. Any bytes are read or refused.
#pragma once

#include "base/fault.h"
#include "base/list.h"

enum { CSV_MEGABYTES = 512 }; // of the largest file
enum { CSV_COLUMN_LIMIT = 4096 };

typedef struct {
    int first, count; // of its cells
    int line;
    bool ended; // by a newline, so that it cannot have been cut short
} Record;

// All zeros is empty.
typedef struct {
    char delimiter;
    Text text;            // UTF-8; each cell, followed by a NUL
    IntList cells;        // where each starts in `text`
    LIST(Record) records; // those that hold anything
} Csv;

// Takes UTF-8, with commas, semicolons, tabs or bars, and any line ending. `keyword`, in
// lower case, is the title of a column: the line that holds it tells the delimiter.
bool csv_parse(Csv *csv, const char *path, const Text *bytes, const char *keyword, Fault *fault);
void csv_free(Csv *csv);

// Empty if the record has no such cell, or `column` is negative.
static inline const char *csv_cell(const Csv *csv, const Record *record, int column) {
    return column >= 0 && column < record->count ? csv->text.bytes + csv->cells.items[record->first + column]
                                                 : "";
}
