#include "script/sources/fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/vec.h"
#include "script/sources/tokens.h"

// A constructor's table opens within this many lines of its call.
enum { OPENING_LINES = 2 };

// One `key = value` or listed value of a table.
typedef struct {
    Token start, key, first, last, after; // `key` is TOKEN_END for a listed value; `after` ends the entry
} Entry;

typedef struct {
    FieldKind kind;
    Entry entry;       // the field's own; if it is absent, the table's last, whose `after` is of no use
    Token open, close; // of the table that lacks it
    const char *rest;  // of the path, from that table on
    int line;
} Finding;

static bool is_any(const Text *source, Token token, const char *const words[], int count) {
    for (int i = 0; i < count; i++)
        if (token_is(source, token, words[i])) return true;
    return false;
}

static int nesting(const Text *source, Token token) {
    static const char *const OPENERS[] = {"{", "(", "[", "function", "do", "if", "repeat"};
    static const char *const CLOSERS[] = {"}", ")", "]", "end", "until"};
    return is_any(source, token, OPENERS, COUNT_OF(OPENERS)) -
           is_any(source, token, CLOSERS, COUNT_OF(CLOSERS));
}

static bool ends_table(const Text *source, Token token) {
    return token.kind == TOKEN_END || nesting(source, token) < 0;
}

static Entry read_entry(const Text *source, Token start) {
    Entry entry = {.start = start, .first = start};
    Token second = token_after(source, start), third = token_after(source, second),
          fourth = token_after(source, third);
    if (start.kind == TOKEN_NAME && token_is(source, second, "=")) {
        entry.key = start;
        entry.first = third;
    } else if (token_is(source, start, "[") && token_is(source, third, "]") &&
               token_is(source, fourth, "=")) {
        entry.key = second;
        entry.first = token_after(source, fourth);
    }
    entry.last = entry.after = entry.first;
    for (int depth = 0; entry.after.kind != TOKEN_END; entry.after = token_after(source, entry.after)) {
        bool separates = token_is(source, entry.after, ",") || token_is(source, entry.after, ";");
        if (depth == 0 && (separates || ends_table(source, entry.after))) break;
        depth += nesting(source, entry.after);
        entry.last = entry.after;
    }
    return entry;
}

// Of two with one key the later counts, as in Lua.
static Finding find_key(const Text *source, Token open, const char *key) {
    Finding found = {
        .kind = FIELD_ABSENT, .open = open, .close = token_after(source, open), .line = open.line};
    long place = strtol(key, NULL, 10), listed = 0;
    while (!ends_table(source, found.close)) {
        Entry entry = read_entry(source, found.close);
        bool matches = entry.key.kind == TOKEN_END
                           ? ++listed == place
                           : token_is(source, entry.key, key) || token_says(source, entry.key, key);
        if (matches) found.kind = FIELD_WRITTEN;
        if (matches || found.kind == FIELD_ABSENT) found.entry = entry;
        found.close = ends_table(source, entry.after) ? entry.after : token_after(source, entry.after);
    }
    if (found.kind == FIELD_WRITTEN) found.line = found.entry.first.line;
    return found;
}

static bool is_plain_number(const Text *source, Entry entry) {
    Token digits = token_is(source, entry.first, "-") ? token_after(source, entry.first) : entry.first;
    return digits.kind == TOKEN_NUMBER && digits.start == entry.last.start;
}

static bool is_plain_table(const Text *source, Entry entry) {
    return token_is(source, entry.first, "{") &&
           find_key(source, entry.first, "").close.start == entry.last.start;
}

static Finding find_path(const Text *source, Token open, const char *path) {
    for (;;) {
        Name key = name_from(path);
        key.text[strcspn(key.text, ".")] = '\0';
        Finding found = find_key(source, open, key.text);
        bool is_last = !strchr(path, '.');
        found.rest = path;
        if (found.kind == FIELD_ABSENT) return found;
        if (!(is_last ? is_plain_number : is_plain_table)(source, found.entry)) found.kind = FIELD_COMPUTED;
        if (is_last || found.kind == FIELD_COMPUTED) return found;
        open = found.entry.first;
        path = strchr(path, '.') + 1;
    }
}

static bool is_keyword(const char *word, size_t length) {
    static const char *const KEYWORDS[] = {
        "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
        "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"};
    for (int i = 0; i < COUNT_OF(KEYWORDS); i++)
        if (strlen(KEYWORDS[i]) == length && strncmp(KEYWORDS[i], word, length) == 0) return true;
    return false;
}

// One entry of a list cannot be added without the others, nor a key that is no plain name.
static bool can_be_added(const char *path) {
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789.";
    for (const char *key = path; key; key = strchr(key, '.') ? strchr(key, '.') + 1 : NULL)
        if (*key <= '9' || strcspn(key, ".") >= NAME_SIZE || is_keyword(key, strcspn(key, "."))) return false;
    return path[strspn(path, LETTERS)] == '\0';
}

// A table whose name is not written in it may serve several definitions.
static Finding find(const Text *source, FieldAddress address) {
    for (Token token = token_first(source);
         token.kind != TOKEN_END && token.line - OPENING_LINES <= address.line;
         token = token_after(source, token)) {
        if (token.line < address.line || !token_is(source, token, "{")) continue;
        Finding name = find_key(source, token, "name");
        if (name.kind != FIELD_WRITTEN || name.entry.first.start != name.entry.last.start ||
            !token_says(source, name.entry.first, address.name) || address.skipped-- > 0)
            continue;
        Finding found = find_path(source, token, address.path);
        bool is_closed = token_is(source, name.close, "}") && token_is(source, found.close, "}");
        if (!is_closed || (found.kind == FIELD_ABSENT && !can_be_added(found.rest)))
            found.kind = FIELD_COMPUTED;
        return found;
    }
    return (Finding){.kind = FIELD_COMPUTED, .line = address.line};
}

FieldKind field_find(const Text *source, FieldAddress address, int *line) {
    Finding found = find(source, address);
    *line = found.line;
    return found.kind;
}

// It is written after the `return` at the file's top level, or else given to the name that is.
static Token returned_table(const Text *source) {
    Token token = token_first(source);
    for (int depth = 0; token.kind != TOKEN_END && (depth > 0 || !token_is(source, token, "return"));
         token = token_after(source, token))
        depth += nesting(source, token);
    Token value = token_after(source, token);
    if (value.kind != TOKEN_NAME) return value;
    int length = value.end - value.start;
    for (token = token_first(source); token.start < value.start; token = token_after(source, token))
        if (token.end - token.start == length &&
            memcmp(source->bytes + token.start, source->bytes + value.start, (size_t)length) == 0 &&
            token_is(source, token_after(source, token), "="))
            return token_after(source, token_after(source, token));
    return value;
}

static Name first_key(const char *path) {
    Name key = name_from(path);
    key.text[strcspn(key.text, ".,")] = '\0';
    return key;
}

// Several definitions may open on one line, as a robot and its brain do.
static Token table_with(const Text *source, Token first, const char *key) {
    for (Token open = first; open.kind != TOKEN_END && open.line == first.line;
         open = token_after(source, open))
        if (token_is(source, open, "{") && find_key(source, open, key).kind == FIELD_WRITTEN) return open;
    return first;
}

// If a value is only a name, the table that the last `local` before it gives to that name. Otherwise the
// value.
static Token table_named(const Text *source, Entry entry) {
    Token value = entry.first, found = value;
    int length = value.end - value.start;
    if (value.kind != TOKEN_NAME || value.start != entry.last.start) return value;
    for (Token token = token_first(source); token.start < value.start; token = token_after(source, token)) {
        if (!token_is(source, token, "local")) continue;
        Token name = token_after(source, token), sign = token_after(source, name);
        if (name.end - name.start != length ||
            memcmp(source->bytes + name.start, source->bytes + value.start, (size_t)length) != 0)
            continue;
        bool is_table = token_is(source, sign, "=") && token_is(source, token_after(source, sign), "{");
        found = is_table && name.end < value.start ? token_after(source, sign) : value;
    }
    return found;
}

int field_line(const Text *source, int line, const char *path) {
    Token open = line == 0 ? returned_table(source) : token_first(source);
    if (line == 0) line = open.line;
    while (open.kind != TOKEN_END &&
           (open.line < line || (open.line == line && !token_is(source, open, "{"))))
        open = token_after(source, open);
    open = table_with(source, open, first_key(path).text);
    for (bool within = open.line == line; within && token_is(source, open, "{");
         path += strcspn(path, ".,")) {
        path += strspn(path, ".,");
        Finding found = find_key(source, open, first_key(path).text);
        within = found.kind == FIELD_WRITTEN;
        if (within) line = found.entry.start.line;
        // The value may be a call that is given a table.
        open = table_named(source, found.entry);
        while (open.start < found.entry.last.start && !token_is(source, open, "{"))
            open = token_after(source, open);
    }
    return line;
}

int deepest_line(const Text *source) {
    int depth = 0, deepest = 0, line = 1;
    for (Token token = token_first(source); token.kind != TOKEN_END; token = token_after(source, token)) {
        depth += nesting(source, token);
        if (depth > deepest) line = token.line;
        deepest = depth > deepest ? depth : deepest;
    }
    return line;
}

void required_names(const Text *source, StringList *names) {
    for (Token token = token_first(source); token.kind != TOKEN_END; token = token_after(source, token)) {
        if (!token_is(source, token, "require")) continue;
        Token name = token_after(source, token);
        bool in_brackets = token_is(source, name, "(");
        if (in_brackets) name = token_after(source, name);
        int length = name.end - name.start - 2;
        if (name.kind == TOKEN_STRING && length > 0 &&
            (!in_brackets || token_is(source, token_after(source, name), ")")))
            LIST_PUSH(*names,
                      memcpy(memory_new((size_t)length + 1), source->bytes + name.start + 1, (size_t)length));
    }
}

static void copy_span(const Text *source, int from, int to, Text *out) {
    text_add_bytes(out, text_string(source) + from, (size_t)(to - from));
}

// "a.b" as `a = { b = 1 }`.
static void add_field(const char *path, double value, Text *out) {
    int depth = 0;
    for (; strchr(path, '.'); path = strchr(path, '.') + 1, depth++)
        text_format(out, "%.*s = { ", (int)strcspn(path, "."), path);
    text_format(out, "%s = ", path);
    text_add_number(out, value);
    while (depth-- > 0)
        text_add(out, " }");
}

// Where the line of `at` starts, if nothing but blanks come before it there; else -1.
static int start_of_own_line(const Text *source, int at) {
    while (at > 0 && (source->bytes[at - 1] == ' ' || source->bytes[at - 1] == '\t'))
        at--;
    return at > 0 && (source->bytes[at - 1] == '\n' || source->bytes[at - 1] == '\r') ? at : -1;
}

// On a line of its own if the closing brace has one, indented and ended as its neighbours are.
static void add_on_a_line(const Text *source, const Finding *found, int from, const char *entry, Text *out) {
    int line = start_of_own_line(source, found->close.start);
    int above =
        found->entry.start.kind == TOKEN_END ? -1 : start_of_own_line(source, found->entry.start.start);
    copy_span(source, from, line, out);
    if (above >= 0) {
        copy_span(source, above, found->entry.start.start, out);
    } else {
        copy_span(source, line, found->close.start, out);
        text_add(out, "  ");
    }
    text_format(out, "%s,", entry);
    bool has_pair = line >= 2 && source->bytes[line - 2] == '\r' && source->bytes[line - 1] == '\n';
    copy_span(source, line - 1 - has_pair, source->length, out);
}

static void add_to_table(const Text *source, const Finding *found, const char *entry, Text *out) {
    bool is_empty = found->entry.start.kind == TOKEN_END;
    bool has_separator = !is_empty && found->entry.after.start != found->close.start;
    int from = is_empty ? found->open.end : has_separator ? found->entry.after.end : found->entry.last.end;
    copy_span(source, 0, from, out);
    if (!is_empty && !has_separator) text_add(out, ",");
    if (start_of_own_line(source, found->close.start) >= from) {
        add_on_a_line(source, found, from, entry, out);
        return;
    }
    text_format(out, " %s", entry);
    text_add(out, has_separator ? "," : is_empty && from == found->close.start ? " " : "");
    copy_span(source, from, source->length, out);
}

void literals_find(const Text *source, int line, double value, Literals *found) {
    static const char *const BEFORE[] = {"(", "{", ",", ";", "="}, *const AFTER[] = {")", "}", ",", ";"};
    for (Token token = token_first(source); token.kind != TOKEN_END; token = token_after(source, token)) {
        if (token.line < line || !is_any(source, token, BEFORE, COUNT_OF(BEFORE))) continue;
        Token first = token_after(source, token);
        bool is_negative = token_is(source, first, "-");
        Token digits = is_negative ? token_after(source, first) : first, after = token_after(source, digits);
        if (digits.kind == TOKEN_NUMBER &&
            (after.kind != TOKEN_SYMBOL || is_any(source, after, AFTER, COUNT_OF(AFTER))) &&
            strtod(source->bytes + digits.start, NULL) == (is_negative ? -value : value))
            LIST_PUSH(*found, (Literal){first.start, digits.end});
    }
}

void literals_rewrite(const Text *source, const Literal *literals, int count, double value, Text *out) {
    int from = 0;
    for (int i = 0; i < count; from = literals[i++].end) {
        copy_span(source, from, literals[i].start, out);
        text_add_number(out, value);
    }
    copy_span(source, from, source->length, out);
}

// It reads the result again, so that a form of Lua which this file misjudges costs nobody their source.
bool field_rewrite(const Text *source, FieldAddress address, double value, Text *out) {
    Finding found = find(source, address);
    if (found.kind == FIELD_COMPUTED) return false;
    Text result = {0}, field = {0};
    add_field(found.rest, value, &field);
    if (found.kind == FIELD_ABSENT)
        add_to_table(source, &found, field.bytes, &result);
    else
        literals_rewrite(source, &(Literal){found.entry.first.start, found.entry.last.end}, 1, value,
                         &result);
    text_free(&field);
    bool reads_back = find(&result, address).kind == FIELD_WRITTEN;
    if (reads_back) text_add_bytes(out, result.bytes, (size_t)result.length);
    text_free(&result);
    return reads_back;
}

// Leaves out the tokens from `first` to `last`, and their lines if nothing else is on them. Comments stay.
static void copy_without(const Text *source, Token first, Token last, const char *entry, Text *out) {
    int line = start_of_own_line(source, first.start), end = last.end;
    Text comments = {0};
    for (Token token = first; token.start < last.start; token = token_after(source, token)) {
        int next = token_after(source, token).start;
        if (memchr(source->bytes + token.end, '-', (size_t)(next - token.end)))
            copy_span(source, token.end, next, &comments);
    }
    const char *rest = source->bytes + end + strspn(source->bytes + end, " \t");
    bool is_blank = !*entry && comments.length == 0 && line >= 0 && (*rest == '\r' || *rest == '\n');
    if (is_blank) end = (int)(rest - source->bytes) + 1 + string_starts_with(rest, "\r\n");
    copy_span(source, 0, is_blank ? line : first.start, out);
    text_format(out, "%s%s", text_string(&comments), entry);
    copy_span(source, end, source->length, out);
    text_free(&comments);
}

bool entry_rewrite(const Text *source, int place, const char *entry, Text *out) {
    Name key;
    snprintf(key.text, sizeof key.text, "%d", place);
    Token open = returned_table(source);
    Finding found = find_key(source, open, key.text);
    if (!token_is(source, open, "{") || !token_is(source, found.close, "}")) return false;
    if (place > 0) {
        if (found.kind == FIELD_ABSENT || !is_plain_table(source, found.entry)) return false;
        bool takes_comma = !*entry && found.entry.after.start != found.close.start;
        copy_without(source, found.entry.start, takes_comma ? found.entry.after : found.entry.last, entry,
                     out);
    } else if (start_of_own_line(source, found.close.start) >= 0) {
        add_to_table(source, &found, entry, out);
    } else {
        Text opened = {0};
        copy_without(source, found.close, found.close, "\n}", &opened);
        entry_rewrite(&opened, place, entry, out);
        text_free(&opened);
    }
    return true;
}

static bool token_is_any(const Text *source, Token token, const char *const *words) {
    while (*words && !token_is(source, token, *words))
        words++;
    return *words != NULL;
}

static Token start_of_parameters(const Text *source, int line) {
    Token token = token_first(source);
    while (token.kind != TOKEN_END && (token.line < line || !token_is(source, token, "function")))
        token = token_after(source, token);
    while (token.kind != TOKEN_END && !token_is(source, token, "("))
        token = token_after(source, token);
    return token;
}

bool may_assign(const Text *source, int first, int last) {
    Token token = first > 0 ? start_of_parameters(source, first) : token_first(source), before = {0};
    int braces = 0;
    bool declares = false; // the names so far follow `local` or `for`
    for (; token.kind != TOKEN_END && token.line <= last;
         before = token, token = token_after(source, token)) {
        bool compares =
            before.end == token.start && token_is_any(source, before, (const char *[]){"~", "<", ">", NULL});
        bool opens_function = token_is(source, token, "function");
        if (token_is(source, token, "=") && !compares && !declares && braces <= 0) return true;
        if (opens_function && !declares && token_after(source, token).kind == TOKEN_NAME) return true;
        // Within a function that stands in a table, braces no longer excuse anything.
        braces = opens_function
                     ? 0
                     : int_max(0, braces + token_is(source, token, "{") - token_is(source, token, "}"));
        bool is_listed = token_is(source, token, ",") ||
                         (token.kind == TOKEN_NAME &&
                          token_is_any(source, before, (const char *[]){"local", "for", ",", NULL}));
        declares =
            token_is_any(source, token, (const char *[]){"local", "for", NULL}) || (declares && is_listed);
    }
    return false;
}
