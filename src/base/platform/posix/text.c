#include "base/platform.h"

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
