#include "base/platform/system.h"

#include <errno.h>
#include <string.h>

static void drop_file(void *file) {
    fclose(file);
}

int file_read(const char *path, Text *out) {
    return file_read_up_to(path, FILE_SIZE_LIMIT, out);
}

int file_read_up_to(const char *path, int limit, Text *out) {
    text_clear(out);
    FILE *file = file_open(path, "rb");
    if (!file) return errno;
    memory_hold(drop_file, file);
    char chunk[16384];
    size_t length = 0;
    while (out->length <= limit && (length = fread(chunk, 1, sizeof chunk, file)) > 0)
        text_add_bytes(out, chunk, length);
    int error = ferror(file) ? errno : out->length > limit ? EFBIG : 0;
    memory_hold(NULL, NULL);
    fclose(file);
    if (error) text_free(out);
    return error;
}

// Steps `*end` back over the last name of a path, which it returns.
static Text last_name(const char *path, int *end) {
    while (*end > 0 && path[*end - 1] == '/')
        --*end;
    int stop = *end;
    while (*end > 0 && path[*end - 1] != '/')
        --*end;
    Text name = {0};
    text_add_bytes(&name, path + *end, (size_t)(stop - *end));
    return name;
}

// Names are compared with the disk's own spelling, from the last back to a drive, a link or a "..".
bool path_has_exact_case(const char *path) {
    if (!SYSTEM_IGNORES_CASE) return true;
    Text real = {0};
    bool is_exact = !strchr(path, '\\'), goes_on = is_exact && path_resolve(path, &real);
    for (int end = (int)strlen(path), real_end = real.length; goes_on && end > 0;) {
        Text given = last_name(path, &end), stored = last_name(real.bytes, &real_end);
        goes_on = text_equal(&given, &stored);
        is_exact =
            goes_on || real_end == 0 || !system_names_are_alike(text_string(&given), text_string(&stored));
        text_free(&given);
        text_free(&stored);
    }
    text_free(&real);
    return is_exact;
}

const char *file_explain(int error) {
    return error == EBUSY ? "another program has it open, as a spreadsheet does; close it there first"
                          : strerror(error);
}

bool folder_create(const char *path, Fault *fault) {
    Text part = {0};
    int error = 0;
    for (const char *at = path; *at && !error; at++) {
        text_add_bytes(&part, at, 1);
        bool whole_name = at[1] == '/' || at[1] == '\0';
        if (whole_name && path_info(part.bytes).kind != PATH_FOLDER) error = system_make_folder(part.bytes);
    }
    text_free(&part);
    return !error || fault_set(fault, path, 0, "cannot create the folder: %s", strerror(error));
}

void folder_entries(const char *folder, StringList *entries) {
    StringList names = {0};
    system_list_folder(folder, &names);
    const char *prefix = strcmp(folder, ".") == 0 ? "" : folder;
    const char *separator = !*prefix || string_ends_with(prefix, "/") ? "" : "/";
    for (int i = 0; i < names.count; i++) {
        if (*names.items[i] == '.') continue;
        Text path = {0};
        text_format(&path, "%s%s%s", prefix, separator, names.items[i]);
        LIST_PUSH(*entries, path.bytes);
    }
    strings_free(&names);
    strings_sort(entries);
}

void folder_list(const char *folder, StringList *paths) {
    StringList entries = {0};
    folder_entries(folder, &entries);
    for (int i = 0; i < entries.count; i++) {
        PathKind kind = path_info(entries.items[i]).kind;
        if (kind == PATH_FOLDER && !system_is_link(entries.items[i])) folder_list(entries.items[i], paths);
        if (kind == PATH_FILE) strings_add(paths, entries.items[i]);
    }
    strings_free(&entries);
}
