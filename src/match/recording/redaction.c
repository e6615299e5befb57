#include "match/recording/redaction.h"

#include <string.h>

#include "base/escape.h"
#include "base/wire.h"

static int compare_lengths(const void *a, const void *b) {
    return (int)strlen(*(char *const *)b) - (int)strlen(*(char *const *)a);
}

void redaction_list_folders(const Text *head, StringList *folders) {
    Text key = {0}, value = {0}, quoted = {0};
    for (Wire wire = wire_over(head); wire_left(&wire) > 0 && !wire.failed;) {
        wire_text(&wire, &key);
        wire_text(&wire, &value);
        const char *name = text_string(&key);
        bool is_folder =
            strcmp(name, "beside") == 0 || strcmp(name, "root") == 0 || strcmp(name, "shipped") == 0;
        if (!is_folder || value.length < 2) continue;
        text_clear(&quoted);
        escape_json(&quoted, value.bytes);
        quoted.bytes[--quoted.length] = '\0';
        strings_add(folders, quoted.bytes + 1);
    }
    LIST_SORT(*folders, compare_lengths);
    text_free(&key);
    text_free(&value);
    text_free(&quoted);
}

static bool is_plain_value(const char *start, const char *end) {
    Text word = {0};
    text_add_bytes(&word, start, (size_t)(end - start));
    const char *value = text_string(&word);
    bool is_plain = string_to_number(value, &(double){0}) || strcmp(value, "true") == 0 ||
                    strcmp(value, "false") == 0 || strcmp(value, "none") == 0;
    text_free(&word);
    return is_plain;
}

// As "brute: cunning 0.2 -> 0.9". Text is in quotes, and a table in braces.
static bool tells_of_a_number(const char *line) {
    const char *arrow = strstr(line, " -> "), *old = arrow;
    if (!arrow || strpbrk(line, "\"{}") || !strstr(line, ": ")) return false;
    while (old > line && old[-1] != ' ')
        old--;
    const char *new = arrow + strlen(" -> ");
    return is_plain_value(old, arrow) && is_plain_value(new, new + strcspn(new, ",\n"));
}

static void redact_edit(const char *lines, Text *out) {
    Text line = {0};
    for (; *lines; lines = string_next_line(lines)) {
        text_clear(&line);
        text_add_bytes(&line, lines, (size_t)(string_next_line(lines) - lines));
        if (tells_of_a_number(line.bytes)) text_add(out, line.bytes);
    }
    text_free(&line);
}

// The length of the word at `at`, which may start with one of the folders, spaces and all.
static size_t word_length(const char *at, const StringList *folders, size_t *folder) {
    *folder = 0;
    for (int i = 0; *folder == 0 && i < folders->count; i++)
        if (string_starts_with(at, folders->items[i])) *folder = strlen(folders->items[i]);
    return *folder + strcspn(at + *folder, " \"'\\()[]{}<>,=");
}

// An error's place, or that of a function with no name, becomes "line 12". Any other path loses its folder.
static void redact_json(const char *json, const StringList *folders, Text *out) {
    static const char PLACE[] = ".lua:";
    for (const char *at = json; *at;) {
        size_t folder = 0, length = word_length(at, folders, &folder), hidden = folder;
        bool is_place = false;
        for (size_t i = folder; i + strlen(PLACE) < length; i++) {
            if (at[i] != '.' || !string_starts_with(at + i, PLACE)) continue;
            hidden = i + strlen(PLACE);
            is_place = true;
        }
        if (length == 0)
            length = string_length_up_to(at, *at != '\\' ? 1 : at[1] == 'u' ? strlen("\\u0000") : 2);
        text_add(out, is_place ? "line " : "");
        text_add_bytes(out, at + hidden, length - hidden);
        at += length;
    }
}

void redact_notes(Notes *notes, const StringList *folders) {
    Notes redacted = {0};
    Text text = {0};
    for (int i = 0; i < notes->all.count; i++) {
        const Note *note = &notes->all.items[i];
        text_clear(&text);
        if (note->kind == NOTE_EDIT)
            redact_edit(notes_json(notes, i), &text);
        else
            redact_json(notes_json(notes, i), folders, &text);
        if (text.length > 0) notes_add(&redacted, note->kind, note->agent, text.bytes, (size_t)text.length);
    }
    notes_free(notes);
    *notes = redacted;
    text_free(&text);
}
