#include "lab/results/csv.h"

#include <string.h>

#include "base/escape.h"

// The delimiter that stands next to the keyword, quotes and spaces aside.
static char find_delimiter(const char *text, const char *keyword) {
    static const char DELIMITERS[] = ",;\t|";
    size_t length = strlen(keyword);
    for (const char *at = text; *at; at++) {
        if (!string_starts_with_caseless(at, keyword)) continue;
        const char *after = at + length + strspn(at + length, "\" "), *before = at;
        while (before > text && (before[-1] == '"' || before[-1] == ' '))
            before--;
        if (before > text && strchr(DELIMITERS, before[-1])) return before[-1];
        bool starts_line = before == text || before[-1] == '\n' || before[-1] == '\r';
        if (starts_line && *after && strchr(DELIMITERS, *after)) return *after;
    }
    return ',';
}

typedef struct {
    const char *at;
    int line;
    char stops[4]; // what ends a cell
} Cursor;

static bool ends_line(const char *at) {
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static void read_quoted(Cursor *cursor, Text *out) {
    for (cursor->at++; *cursor->at; cursor->at++) {
        if (*cursor->at == '"' && *++cursor->at != '"') return;
        cursor->line += ends_line(cursor->at);
        text_add_bytes(out, cursor->at, 1);
    }
}

// The bytes of a space or a no-break space at `at`, or 0.
static size_t space_at(const char *at) {
    return *at == ' ' ? 1 : string_starts_with(at, "\xc2\xa0") ? 2 : 0;
}

// Returns whether the cell holds anything.
static bool read_cell(Csv *csv, Cursor *cursor) {
    int start = csv->text.length;
    while (space_at(cursor->at))
        cursor->at += space_at(cursor->at);
    if (*cursor->at == '"') read_quoted(cursor, &csv->text);
    size_t length = strcspn(cursor->at, cursor->stops), kept = length;
    while (kept > 0 && (cursor->at[kept - 1] == ' ' || (kept > 1 && space_at(cursor->at + kept - 2) == 2)))
        kept -= cursor->at[kept - 1] == ' ' ? 1 : 2;
    text_add_bytes(&csv->text, cursor->at, kept);
    text_add_bytes(&csv->text, "", 1);
    cursor->at += length;
    LIST_PUSH(csv->cells, (int)(unescape_csv(csv->text.bytes + start) - csv->text.bytes));
    return csv->text.length > start + 1;
}

static bool read_record(Csv *csv, Cursor *cursor, const char *path, Fault *fault) {
    Record record = {.first = csv->cells.count, .line = cursor->line};
    int start = csv->text.length;
    bool filled = false;
    for (;; cursor->at++) {
        filled |= read_cell(csv, cursor);
        if (++record.count > CSV_COLUMN_LIMIT)
            return fault_set(fault, path, record.line, "too many columns; the limit is %d", CSV_COLUMN_LIMIT);
        if (*cursor->at != csv->delimiter) break;
    }
    record.ended = *cursor->at != '\0';
    cursor->at += string_starts_with(cursor->at, "\r\n") ? 2 : record.ended;
    cursor->line++;
    if (filled) {
        LIST_PUSH(csv->records, record);
    } else {
        csv->cells.count = record.first;
        csv->text.length = start;
    }
    return true;
}

// A crash can leave NULs after the last line, and DOS a Ctrl-Z.
static void trim_end(Text *text) {
    while (text->length > 0 &&
           (text->bytes[text->length - 1] == '\0' || text->bytes[text->length - 1] == '\x1a'))
        text->bytes[--text->length] = '\0';
}

static bool check_utf8(const Text *text, const char *path, Fault *fault) {
    uint32_t character = 0;
    for (int at = 0, line = 1, length = 0; at < text->length; at += length) {
        const char *here = text->bytes + at;
        length = utf8_decode(here, (size_t)(text->length - at), &character);
        // A file that was cut short may end halfway through a character.
        if (length == 0 && text->length - at < 4 && !strpbrk(here, "\r\n")) break;
        if (length == 0 || character == 0)
            return fault_set(fault, path, line,
                             "this is not UTF-8 text; save it from the spreadsheet as \"CSV UTF-8\"");
        line += ends_line(here);
    }
    return true;
}

bool csv_parse(Csv *csv, const char *path, const Text *bytes, const char *keyword, Fault *fault) {
    if (bytes->length > CSV_MEGABYTES << 20)
        return fault_set(fault, path, 0, "the file is too large; the limit is %d MB", CSV_MEGABYTES);
    Text text = {0};
    text_copy(&text, bytes);
    trim_end(&text);
    bool parsed = check_utf8(&text, path, fault);
    const char *start = text_string(&text) + utf8_mark_length(text.bytes, (size_t)text.length);
    csv->delimiter = find_delimiter(start, keyword);
    Cursor cursor = {start, 1, {csv->delimiter, '\r', '\n'}};
    while (parsed && *cursor.at) {
        // Files that were joined end to end have a mark each.
        cursor.at += utf8_mark_length(cursor.at, string_length_up_to(cursor.at, 3));
        parsed = read_record(csv, &cursor, path, fault);
    }
    text_free(&text);
    return parsed;
}

void csv_free(Csv *csv) {
    text_free(&csv->text);
    LIST_FREE(csv->cells);
    LIST_FREE(csv->records);
}
