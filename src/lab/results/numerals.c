#include "lab/results/numerals.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"

static const char DIGITS[] = "0123456789";

// The bytes of the group separator at `text`, or 0.
static size_t separator_at(const char *text, char mark) {
    const char *const separators[] = {mark == '.' ? "," : ".", " ",           "'", "\xc2\xa0",
                                      "\xe2\x80\xaf",          "\xe2\x80\x99"};
    for (int i = 0; i < COUNT_OF(separators); i++)
        if (string_starts_with(text, separators[i])) return strlen(separators[i]);
    return 0;
}

bool numeral_read(const char *text, char mark, double *number) {
    static const char MINUS[] = "\xe2\x88\x92";
    char plain[400] = "+";
    if (strlen(text) + 2 > sizeof plain) return false;
    if (*text == '-' || string_starts_with(text, MINUS)) plain[0] = '-';
    text += string_starts_with(text, MINUS) ? strlen(MINUS) : *text == '-' || *text == '+';
    size_t length = 1, digits = strspn(text, DIGITS);
    for (bool may_group = digits >= 1 && digits <= 3 && *text != '0';; digits = 3) {
        memcpy(plain + length, text, digits);
        length += digits;
        text += digits;
        size_t separator = may_group ? separator_at(text, mark) : 0;
        if (separator == 0 || strspn(text + separator, DIGITS) != 3) break;
        text += separator;
    }
    if (*text == mark) plain[length++] = '.';
    text += *text == mark;
    if (text[strspn(text, "0123456789eE+-")]) return false;
    memcpy(plain + length, text, strlen(text) + 1);
    return string_to_number(plain, number);
}
