#include "map/formats/rows.h"

#include "base/vec.h"

bool rows_next(RowCursor *cursor, Row *row) {
    const char *at = cursor->at, *end = cursor->end;
    if (at == end) return false;
    *row = (Row){.start = at, .line = ++cursor->line};
    for (; at < end && *at != '\n' && *at != '\r'; at++)
        if (*at != ' ' && *at != '\t') row->length = (int)(at - row->start) + 1;
    if (at < end) at += end - at >= 2 && at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    cursor->at = at;
    return true;
}

void rows_split(RowCursor *cursor, int most, Rows *rows) {
    for (Row row; rows_next(cursor, &row);) {
        if (row.length > 0 || (rows->count > 0 && rows->count <= most)) LIST_PUSH(*rows, row);
        if (row.length > 0 && rows->count > most) break;
    }
    while (rows->count > 0 && LIST_LAST(*rows).length == 0)
        rows->count--;
}

bool rows_refuse_character(const char *path, Row row, int column, const char *known, Fault *fault) {
    uint32_t code = 0;
    int length = utf8_decode(row.start + column, (size_t)(row.length - column), &code);
    Text what = {0};
    if (code == ' ' || code == '\t' || code == 0xa0)
        text_add(&what, code == ' ' ? "a space" : code == '\t' ? "a tab" : "a non-breaking space");
    else if (length == 0 || code < ' ')
        text_format(&what, "the byte 0x%02x", (unsigned char)row.start[column]);
    else
        text_format(&what, "'%.*s'", length, row.start + column);
    fault_set(fault, path, row.line, "column %d: %s is not a map character; use %s", column + 1, what.bytes,
              known);
    text_free(&what);
    return false;
}
