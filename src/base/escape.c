#include "base/escape.h"

#include <string.h>

static const char REPLACEMENT[] = "\xef\xbf\xbd";

// Writes the escaped form of a character and returns true, or returns false to have it copied.
typedef bool Escaper(Text *out, uint32_t character);

static void escape_each(Text *out, const char *string, Escaper *escape) {
    const char *end = string + strlen(string);
    while (string < end) {
        uint32_t character = 0;
        int length = utf8_decode(string, (size_t)(end - string), &character);
        if (length == 0)
            text_add(out, REPLACEMENT);
        else if (!escape || !escape(out, character))
            text_add_bytes(out, string, (size_t)length);
        string += length > 0 ? length : 1;
    }
}

static bool json_character(Text *out, uint32_t character) {
    if (character == '"' || character == '\\')
        text_format(out, "\\%c", (char)character);
    else if (character < 0x20)
        text_format(out, "\\u%04x", character);
    else
        return false;
    return true;
}

void escape_json(Text *out, const char *string) {
    text_add(out, "\"");
    escape_each(out, string, json_character);
    text_add(out, "\"");
}

static bool xml_character(Text *out, uint32_t character) {
    if (character < 0x80 && strchr("<>&\"'\t\n\r", (int)character))
        text_format(out, "&#%u;", character);
    else if (character < 0x20 || character == 0xfffe || character == 0xffff)
        text_add(out, REPLACEMENT);
    else
        return false;
    return true;
}

void escape_xml(Text *out, const char *string) {
    escape_each(out, string, xml_character);
}

void escape_utf8(Text *out, const char *string) {
    escape_each(out, string, NULL);
}

static bool plain_character(Text *out, uint32_t character) {
    bool is_control = character < 0x20 || (character >= 0x7f && character < 0xa0);
    if (is_control) text_add(out, REPLACEMENT);
    return is_control;
}

void escape_plain(Text *out, const char *string) {
    escape_each(out, string, plain_character);
}

// Apostrophes are looked past, so that text that starts with one reads back as it was.
static bool looks_like_formula(const char *string) {
    double number = 0;
    string += strspn(string, "' ");
    return *string && strchr("=+-@\t\r", *string) && !string_to_number(string, &number);
}

static bool csv_character(Text *out, uint32_t character) {
    if (character == '"') text_add(out, "\"\"");
    return character == '"';
}

void escape_csv(Text *out, const char *string) {
    bool quoted = strpbrk(string, ",;\"\t\r\n") || *string == ' ' || string_ends_with(string, " ");
    if (quoted) text_add(out, "\"");
    if (looks_like_formula(string)) text_add(out, "'");
    escape_each(out, string, csv_character);
    if (quoted) text_add(out, "\"");
}

const char *unescape_csv(const char *cell) {
    return cell + (*cell == '\'' && looks_like_formula(cell));
}

void escape_base64(Text *out, const void *bytes, size_t length) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < length; at += 3) {
        uint8_t three[3] = {0};
        size_t count = length - at < 3 ? length - at : 3;
        memcpy(three, (const char *)bytes + at, count);
        uint32_t bits = (uint32_t)three[0] << 16U | (uint32_t)three[1] << 8U | three[2];
        for (unsigned i = 0; i < 4; i++)
            text_add_bytes(out, i <= count ? &DIGITS[bits >> (18 - 6 * i) & 63U] : "=", 1);
    }
}
