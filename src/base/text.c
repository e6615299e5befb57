#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static char *make_room(Text *text, size_t length) {
    int wanted = text->length + (int)length + 1;
    if (wanted > text->capacity) text->bytes = list_grow(text->bytes, &text->capacity, wanted, 1);
    char *end = text->bytes + text->length;
    text->length += (int)length;
    end[length] = '\0';
    return end;
}

void text_add_bytes(Text *text, const void *bytes, size_t length) {
    if (length > 0) memcpy(make_room(text, length), bytes, length);
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_add_without_nuls(Text *text, const char *bytes, size_t length) {
    for (size_t at = 0, run = 0; at < length; at += run + 1) {
        run = string_length_up_to(bytes + at, length - at);
        text_add_bytes(text, bytes + at, run);
        if (at + run < length) text_add(text, "\xef\xbf\xbd");
    }
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0) return;
    va_start(arguments, format);
    vsnprintf(make_room(text, (size_t)length), (size_t)length + 1, format, arguments);
    va_end(arguments);
}

void text_add_whole(Text *text, uint32_t number) {
    char digits[10];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    text_add_bytes(text, digits + first, sizeof digits - first);
}

void text_add_new_lines(Text *text, const char *lines) {
    for (; *lines; lines = string_next_line(lines)) {
        size_t length = strcspn(lines, "\n");
        const char *known = text_string(text);
        while (*known && (strncmp(known, lines, length) != 0 || known[length] != '\n'))
            known = string_next_line(known);
        if (!*known) text_format(text, "%.*s\n", (int)length, lines);
    }
}

void text_add_number(Text *text, double number) {
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number) break;
    }
    text_add(text, digits);
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

bool text_equal(const Text *a, const Text *b) {
    return a->length == b->length && memcmp(text_string(a), text_string(b), (size_t)a->length) == 0;
}

void text_copy(Text *to, const Text *from) {
    text_clear(to);
    text_add_bytes(to, from->bytes, (size_t)from->length);
}

void text_clear(Text *text) {
    text->length = 0;
    if (text->bytes) text->bytes[0] = '\0';
}

void text_free(Text *text) {
    memory_free(text->bytes);
    *text = (Text){0};
}

void text_add_line_of(Text *text, const Text *source, int number) {
    const char *line = text_string(source);
    line += utf8_mark_length(line, (size_t)source->length);
    for (int at = 1; at < number && *line; at++) {
        line += strcspn(line, "\r\n");
        if (*line) line += string_starts_with(line, "\r\n") ? 2 : 1;
    }
    text_add_bytes(text, line, strcspn(line, "\r\n"));
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0U) == 0x80;
}

size_t string_length_up_to(const char *string, size_t most) {
    const char *end = memchr(string, '\0', most);
    return end ? (size_t)(end - string) : most;
}

void string_copy(char *to, size_t size, const char *from) {
    size_t length = string_length_up_to(from, size);
    if (length >= size) {
        length = size - 1;
        while (length > 0 && continues_character(from[length]))
            length--;
    }
    memcpy(to, from, length);
    to[length] = '\0';
}

Name name_from(const char *string) {
    Name name = {{0}};
    string_copy(name.text, sizeof name.text, string);
    return name;
}

const char *string_next_line(const char *string) {
    string += strcspn(string, "\n");
    return string + (*string == '\n');
}

bool string_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string), tail = strlen(suffix);
    return length >= tail && strcmp(string + length - tail, suffix) == 0;
}

bool string_to_number(const char *string, double *number) {
    char *end = NULL;
    *number = strtod(string, &end);
    return end != string && !end[strspn(end, " ")] && isfinite(*number);
}

static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool string_starts_with_caseless(const char *string, const char *prefix) {
    for (; *prefix && lower_case(*prefix) == lower_case(*string); prefix++)
        string++;
    return !*prefix;
}

bool string_equal_caseless(const char *a, const char *b) {
    return string_starts_with_caseless(a, b) && !a[strlen(b)];
}

bool string_ends_with_caseless(const char *string, const char *suffix) {
    size_t length = strlen(string), tail = strlen(suffix);
    return length >= tail && string_equal_caseless(string + length - tail, suffix);
}

bool strings_have_caseless(const StringList *list, const char *string) {
    for (int i = 0; i < list->count; i++)
        if (string_equal_caseless(list->items[i], string)) return true;
    return false;
}

int utf8_decode(const char *bytes, size_t available, uint32_t *code_point) {
    static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t code = (unsigned char)bytes[0];
    unsigned length = code < 0x80 ? 1 : code < 0xc0 ? 0 : code < 0xe0 ? 2 : code < 0xf0 ? 3 : 4;
    if (length == 0 || length > available || code >= 0xf8) return 0;
    if (length > 1) code &= 0x7fU >> length;
    for (unsigned i = 1; i < length; i++) {
        if (!continues_character(bytes[i])) return 0;
        code = code << 6 | ((unsigned char)bytes[i] & 0x3fU);
    }
    if (code < SMALLEST[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) return 0;
    *code_point = code;
    return (int)length;
}

size_t utf8_mark_length(const char *bytes, size_t length) {
    return length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

bool is_wide_text(const char *bytes, size_t length) {
    if (length < 2) return false;
    return memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0 || !bytes[0] || !bytes[1];
}
