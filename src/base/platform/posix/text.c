#include "base/platform.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

void escape_shell(Text *out, const char *string) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:=,@";
    if (*string && strspn(string, PLAIN) == strlen(string)) {
        text_add(out, string);
        return;
    }
    text_add(out, "'");
    for (; *string; string++) {
        if (*string == '\'')
            text_add(out, "'\\''");
        else
            text_add_bytes(out, string, 1);
    }
    text_add(out, "'");
}

void escape_shell_program(Text *out, const char *path) {
    escape_shell(out, path);
}

void shell_enter(Text *out, const char *folder) {
    text_add(out, "cd ");
    escape_shell(out, folder);
}

void shell_run_in(Text *out, const char *folder, const char *command) {
    text_add(out, "(");
    shell_enter(out, folder);
    text_format(out, " && %s)", command);
}

bool text_add_converted(Text *out, const Text *bytes, const char *encoding, size_t unit) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return false;
    char *from = bytes->bytes;
    for (size_t left = (size_t)bytes->length; left >= unit;) {
        char chunk[4096], *to = chunk;
        size_t room = sizeof chunk;
        bool stumbled = iconv(converter, &from, &left, &to, &room) == (size_t)-1 && errno != E2BIG;
        text_add_bytes(out, chunk, sizeof chunk - room);
        if (!stumbled || left < unit) continue;
        text_add(out, "?");
        from += unit;
        left -= unit;
    }
    iconv_close(converter);
    return true;
}
