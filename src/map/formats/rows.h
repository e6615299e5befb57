// The rows of a map that is written with a character for each cell.
#pragma once

#include "base/fault.h"
#include "base/list.h"

typedef struct {
    const char *start;
    int length, line;
} Row;

typedef LIST(Row) Rows;

// Reads a file line by line, with any line ending. Begin with `line` at 0.
typedef struct {
    const char *at, *end;
    int line;
} RowCursor;

// The next line, without its trailing blanks. False at the end.
bool rows_next(RowCursor *cursor, Row *row);
// The rest, less blank lines at either end. Stops once there are more than `most`.
void rows_split(RowCursor *cursor, int most, Rows *rows);
// Names the character in a row that is not among `known`, which the message ends with. Returns false.
bool rows_refuse_character(const char *path, Row row, int column, const char *known, Fault *fault);
