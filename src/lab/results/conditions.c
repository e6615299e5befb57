#include "lab/results/conditions.h"

#include <string.h>

// In single quotes for a POSIX shell, where an apostrophe is '\''.
static const char *read_posix_word(const char *at, Text *word) {
    for (bool is_quoted = false; *at && (is_quoted || *at != ' '); at++) {
        if (*at == '\'') {
            is_quoted = !is_quoted;
            continue;
        }
        at += !is_quoted && *at == '\\' && at[1];
        text_add_bytes(word, at, 1);
    }
    return at;
}

// For the Command Prompt, where backslashes escape only before a quote. A word that begins with a caret has
// one before each sign that the shell would act on.
static const char *read_windows_word(const char *at, Text *word) {
    bool has_carets = *at == '^', is_quoted = false;
    for (int slashes = 0; *at && (is_quoted || *at != ' '); at++) {
        at += (has_carets || !is_quoted) && *at == '^' && at[1];
        if (*at == '"' && slashes > 0) word->bytes[word->length -= (slashes + 1) / 2] = '\0';
        if (*at == '"' && slashes % 2 == 0)
            is_quoted = !is_quoted;
        else
            text_add_bytes(word, at, 1);
        slashes = *at == '\\' ? slashes + 1 : 0;
    }
    return at;
}

// Returns false at the end of the command.
static bool read_word(const char **at, Text *word) {
    const char *start = *at + strspn(*at, " ");
    text_clear(word);
    *at = *start == '\'' ? read_posix_word(start, word) : read_windows_word(start, word);
    return *start != '\0';
}

static char **find_value(const Conditions *conditions, const char *path) {
    for (int i = 0; i < conditions->paths.count; i++)
        if (strcmp(conditions->paths.items[i], path) == 0) return &conditions->values.items[i];
    return NULL;
}

const char *conditions_value(const Conditions *conditions, const char *path) {
    char **value = find_value(conditions, path);
    return value ? *value : NULL;
}

void conditions_set(Conditions *conditions, const char *path, const char *value) {
    char **old = find_value(conditions, path);
    if (old) {
        memory_free(*old);
        *old = memory_copy_string(value);
    } else {
        strings_add(&conditions->paths, path);
        strings_add(&conditions->values, value);
    }
}

static void read_setting(Conditions *conditions, char *setting) {
    char *equals = setting ? strchr(setting, '=') : NULL;
    if (!equals) return;
    *equals = '\0';
    conditions_set(conditions, setting, equals + 1);
}

void conditions_read(Conditions *conditions, const char *command) {
    static const char SET[] = " --set";
    const char *at = strstr(command, " --seed ");
    Text word = {0};
    conditions->are_known = *command != '\0';
    for (at = at ? at : command; *at;) {
        bool is_setting = string_starts_with(at, SET) && (at[strlen(SET)] == ' ' || at[strlen(SET)] == '=');
        at += is_setting ? strlen(SET) + 1 : 0;
        read_word(&at, &word);
        if (is_setting)
            read_setting(conditions, word.bytes);
        else if (strcmp(text_string(&word), "--seconds") == 0 && read_word(&at, &word))
            conditions->has_seconds = string_to_number(text_string(&word), &conditions->seconds);
    }
    text_free(&word);
}

void conditions_free(Conditions *conditions) {
    strings_free(&conditions->paths);
    strings_free(&conditions->values);
}
