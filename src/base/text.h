// Growable text, and helpers for plain strings.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/list.h"

#ifdef __MINGW32__
#define PRINTF_LIKE(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#endif

// The name of a definition, team, marker or metric, short enough to copy by value.
enum { NAME_SIZE = 96 };
typedef struct {
    char text[NAME_SIZE];
} Name;

// Any bytes, followed by a NUL. All zeros is empty.
typedef struct {
    char *bytes;
    int length, capacity;
} Text;

void text_add_bytes(Text *text, const void *bytes, size_t length);
void text_add(Text *text, const char *string);
// Each NUL becomes U+FFFD, so that the whole can be passed on as a string.
void text_add_without_nuls(Text *text, const char *bytes, size_t length);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);
// Adds each of the lines, with its newline, that the text does not have yet.
void text_add_new_lines(Text *text, const char *lines);
// Many times quicker than text_format.
void text_add_whole(Text *text, uint32_t number);
// The shortest digits that read back as `number`.
void text_add_number(Text *text, double number);
// Never NULL.
const char *text_string(const Text *text);
bool text_equal(const Text *a, const Text *b);
void text_copy(Text *to, const Text *from);
void text_clear(Text *text);
void text_free(Text *text);
// Line `number`, counted from 1, without its ending.
void text_add_line_of(Text *text, const Text *source, int number);

size_t string_length_up_to(const char *string, size_t most);
// Copies as many whole characters as fit.
void string_copy(char *to, size_t size, const char *from);
Name name_from(const char *string);
// Past the next newline, or else the end.
const char *string_next_line(const char *string);
bool string_starts_with(const char *string, const char *prefix);
bool string_ends_with(const char *string, const char *suffix);
// False unless all of it is one finite number.
bool string_to_number(const char *string, double *number);
// These take A to Z for a to z, whatever the locale.
bool string_equal_caseless(const char *a, const char *b);
bool string_starts_with_caseless(const char *string, const char *prefix);
bool string_ends_with_caseless(const char *string, const char *suffix);
bool strings_have_caseless(const StringList *list, const char *string);

// The length of the UTF-8 character at `bytes`, or 0 if what is there is not one.
int utf8_decode(const char *bytes, size_t available, uint32_t *code_point);
// 3 if `bytes` starts with UTF-8's byte-order mark, else 0.
size_t utf8_mark_length(const char *bytes, size_t length);
// Whether this looks like UTF-16 or UTF-32, which some Windows editors call "Unicode".
bool is_wide_text(const char *bytes, size_t length);
#define WIDE_TEXT_ADVICE "the file is saved as UTF-16; save it as UTF-8"
