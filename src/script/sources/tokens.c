#include "script/sources/tokens.h"

#include <string.h>

static int byte_at(const Text *source, int at) {
    return at < source->length ? (unsigned char)source->bytes[at] : -1;
}

static bool is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

static bool is_in_word(int byte) {
    return is_digit(byte) || byte == '_' || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

static int end_of_line(const Text *source, int at) {
    while (at < source->length && source->bytes[at] != '\n' && source->bytes[at] != '\r')
        at++;
    return at;
}

// After a `[==[ ... ]==]` that opens at `at`, or `at` itself if none does.
static int end_of_long_bracket(const Text *source, int at) {
    int level = 0;
    while (byte_at(source, at) == '[' && byte_at(source, at + 1 + level) == '=')
        level++;
    if (byte_at(source, at) != '[' || byte_at(source, at + 1 + level) != '[') return at;
    int equals = -1;
    for (at += level + 2; at < source->length; at++) {
        if (source->bytes[at] == ']' && equals == level) return at + 1;
        equals = source->bytes[at] == ']' ? 0 : source->bytes[at] == '=' && equals >= 0 ? equals + 1 : -1;
    }
    return at;
}

static int end_of_quote(const Text *source, int start) {
    int at = start + 1;
    while (at < source->length && source->bytes[at] != source->bytes[start])
        at += source->bytes[at] == '\\' ? 2 : 1;
    return at < source->length ? at + 1 : source->length;
}

static int end_of_number(const Text *source, int at) {
    bool hexadecimal = byte_at(source, at) == '0' && (byte_at(source, at + 1) | 32) == 'x';
    for (int byte = byte_at(source, at); is_in_word(byte) || byte == '.'; byte = byte_at(source, ++at)) {
        int next = byte_at(source, at + 1);
        at += (byte | 32) == (hexadecimal ? 'p' : 'e') && (next == '-' || next == '+');
    }
    return at;
}

static int skip_blanks_and_comments(const Text *source, int at) {
    for (;;) {
        int byte = byte_at(source, at);
        if (byte == ' ' || (byte >= '\t' && byte <= '\r')) {
            at++;
        } else if (byte == '-' && byte_at(source, at + 1) == '-') {
            int end = end_of_long_bracket(source, at + 2);
            at = end > at + 2 ? end : end_of_line(source, at);
        } else {
            return at;
        }
    }
}

// As Lua counts them: CR LF and LF CR are one ending each.
static int count_lines(const Text *source, int from, int to) {
    int lines = 0;
    for (int at = from; at < to; at++) {
        int byte = byte_at(source, at), next = byte_at(source, at + 1);
        if (byte != '\n' && byte != '\r') continue;
        lines++;
        at += (next == '\n' || next == '\r') && next != byte;
    }
    return lines;
}

Token token_after(const Text *source, Token token) {
    int at = skip_blanks_and_comments(source, token.end), byte = byte_at(source, at);
    Token next = {TOKEN_SYMBOL, at, at + 1, token.line + count_lines(source, token.start, at)};
    if (byte < 0) return (Token){TOKEN_END, at, at, next.line};
    if (is_digit(byte) || (byte == '.' && is_digit(byte_at(source, at + 1))))
        return (Token){TOKEN_NUMBER, at, end_of_number(source, at), next.line};
    if (byte == '"' || byte == '\'') return (Token){TOKEN_STRING, at, end_of_quote(source, at), next.line};
    if (end_of_long_bracket(source, at) > at)
        return (Token){TOKEN_STRING, at, end_of_long_bracket(source, at), next.line};
    if (is_in_word(byte)) next.kind = TOKEN_NAME;
    while (next.kind == TOKEN_NAME && is_in_word(byte_at(source, next.end)))
        next.end++;
    next.end += (byte == '=' || byte == '.') && byte_at(source, at + 1) == byte;
    return next;
}

Token token_first(const Text *source) {
    int at = (int)utf8_mark_length(text_string(source), (size_t)source->length);
    if (byte_at(source, at) == '#') at = end_of_line(source, at);
    return token_after(source, (Token){TOKEN_END, at, at, 1});
}

static bool holds(const Text *source, int start, int end, const char *text) {
    return end - start == (int)strlen(text) && memcmp(text_string(source) + start, text, strlen(text)) == 0;
}

bool token_is(const Text *source, Token token, const char *text) {
    return token.kind != TOKEN_STRING && holds(source, token.start, token.end, text);
}

bool token_says(const Text *source, Token token, const char *text) {
    return token.kind == TOKEN_STRING && token.end - token.start >= 2 &&
           holds(source, token.start + 1, token.end - 1, text);
}
