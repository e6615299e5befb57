// This C library has one locale for all threads, and a game may have set it. So the linker puts these in the
// place of the functions that would heed it, for Lua and the other libraries too.
// scripts/cross/programs.cmake lists them.
#include "base/platform.h"

#include <locale.h>
#include <string.h>

// A call goes to the function itself, or through the pointer by which it is imported.
#define IMPORTED_TOO(name) __typeof__(__wrap_##name) *__wrap___imp_##name = __wrap_##name

#define ONLY_FOR_ASCII(name, otherwise)                                                                      \
    int __real_##name(int letter);                                                                           \
    int __wrap_##name(int letter) {                                                                          \
        return letter < 128 ? __real_##name(letter) : (otherwise);                                           \
    }                                                                                                        \
    IMPORTED_TOO(name)

ONLY_FOR_ASCII(isalnum, 0);
ONLY_FOR_ASCII(isalpha, 0);
ONLY_FOR_ASCII(iscntrl, 0);
ONLY_FOR_ASCII(isdigit, 0);
ONLY_FOR_ASCII(isgraph, 0);
ONLY_FOR_ASCII(islower, 0);
ONLY_FOR_ASCII(ispunct, 0);
ONLY_FOR_ASCII(isspace, 0);
ONLY_FOR_ASCII(isupper, 0);
ONLY_FOR_ASCII(tolower, letter);
ONLY_FOR_ASCII(toupper, letter);

int __wrap_strcoll(const char *a, const char *b) {
    return strcmp(a, b);
}
IMPORTED_TOO(strcoll);

struct lconv *__wrap_localeconv(void) {
    static struct lconv plain = {.decimal_point = ".", .thousands_sep = "", .grouping = ""};
    return &plain;
}
IMPORTED_TOO(localeconv);

void *locale_enter_plain(void) {
    return NULL;
}

void locale_leave_plain(void *before) {
    (void)before;
}
