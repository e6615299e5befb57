// Commands as the Command Prompt reads them.
#include "base/platform/windows/wide.h"

#include <string.h>

// Backslashes are doubled only where a quote follows them.
void system_add_argument(Text *out, const char *word) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./\\:=";
    bool is_plain = *word && strspn(word, PLAIN) == strlen(word);
    text_add(out, is_plain ? word : "\"");
    if (is_plain) return;
    for (; *word; word++) {
        char after = word[strspn(word, "\\")];
        if (*word == '"' || (*word == '\\' && (after == '"' || !after))) text_add(out, "\\");
        text_add_bytes(out, word, 1);
    }
    text_add(out, "\"");
}

// The shell knows no backslashes, and expands %NAME% even between quotes. For such words it is told that
// nothing is special, the quotes included.
void escape_shell(Text *out, const char *string) {
    Text word = {0};
    system_add_argument(&word, string);
    bool needs_carets = strpbrk(string, "\"%") != NULL;
    for (const char *at = word.bytes; *at; at++) {
        if (needs_carets && strchr("\"%^&|<>()", *at)) text_add(out, "^");
        text_add_bytes(out, at, 1);
    }
    text_free(&word);
}

// The shell itself reads these, and takes a slash for the start of an option.
void escape_shell_program(Text *out, const char *path) {
    bool is_plain = !strpbrk(path, " &()^%=,;");
    text_add(out, is_plain ? "" : "\"");
    for (; *path; path++)
        text_add_bytes(out, *path == '/' ? "\\" : path, 1);
    text_add(out, is_plain ? "" : "\"");
}

// Unlike cd, this changes the drive too.
void shell_enter(Text *out, const char *folder) {
    text_add(out, "pushd ");
    escape_shell_program(out, folder);
}

void shell_run_in(Text *out, const char *folder, const char *command) {
    shell_enter(out, folder);
    text_format(out, " && %s & popd", command);
}
