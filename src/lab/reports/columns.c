#include "lab/reports/columns.h"

#include <string.h>

#include "base/escape.h"
#include "base/list.h"
#include "base/vec.h"

enum { GAP = 2 };

void columns_add_cell(Text *rows, const char *cell) {
    escape_plain(rows, cell);
    text_add(rows, "\t");
}

static int count_characters(const char *bytes, size_t length) {
    int count = 0;
    for (size_t i = 0; i < length; i++)
        count += ((unsigned char)bytes[i] & 0xc0U) != 0x80;
    return count;
}

// Measures the columns, and given `out` writes them too.
static void walk(const char *at, IntList *widths, Text *out) {
    for (int column = 0, owed = 0; *at; at++) {
        size_t length = strcspn(at, "\t\n");
        int width = count_characters(at, length);
        if (column == widths->count) LIST_PUSH(*widths, 0);
        widths->items[column] = int_max(widths->items[column], width);
        if (out && length > 0) text_format(out, "%*s%.*s", owed, "", (int)length, at);
        owed = (length > 0 ? 0 : owed) + widths->items[column++] + GAP - width;
        at += length;
        if (*at == '\t') continue;
        if (out) text_add(out, "\n");
        if (!*at) return;
        column = owed = 0;
    }
}

void columns_align(Text *rows, Text *out) {
    IntList widths = {0};
    walk(text_string(rows), &widths, NULL);
    walk(text_string(rows), &widths, out);
    text_add(out, "\n");
    LIST_FREE(widths);
    text_free(rows);
}
