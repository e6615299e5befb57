// What the two halves of the reader of results share: the one for a header, and the one for its rows.
#pragma once

#include "lab/results/csv.h"
#include "lab/results/results.h"

// Reads one header and the rows under it. Files that were joined end to end have several.
typedef struct {
    Results *results;
    const Csv *csv;
    const char *path;
    StringList *notes;
    Fault *fault;
    const Record *header, *end;
    int fields[FIELDS], axes[AXIS_LIMIT]; // where each stands in a record, or -1
    IntList figures;                      // for each place in a record: the results' column, or -1
    char mark;                            // the decimal one; 0 if nothing tells
    bool has_mended;                      // a varied value, and said so
    int unknown_columns;
} Reader;

static inline const char *field_of(const Reader *reader, const Record *record, Field field) {
    return csv_cell(reader->csv, record, reader->fields[field]);
}

static inline const char *title_at(const Reader *reader, int place) {
    return csv_cell(reader->csv, reader->header, place);
}

// Whether the file ends partway through this record.
bool reader_sees_cut(const Reader *reader, const Record *record);
bool reader_sees_run(const Reader *reader, const Record *record);
// Tells that `what` has been passed over. `name` may be NULL.
void reader_note(const Reader *reader, const Record *record, const char *what, const char *name);
