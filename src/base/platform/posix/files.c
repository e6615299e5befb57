#include "base/platform.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/hash.h"

const char *const FONT_FOLDERS[] = {"/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts",
                                    "/Library/Fonts", NULL};

PathInfo path_info(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (PathInfo){.kind = PATH_MISSING};
    uint64_t stamp = hash_int(hash_int(hash_bits(0, status.st_ino), status.st_size), status.st_ctime);
    return (PathInfo){.kind = S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_FILE,
                      .special = !S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode),
                      .stamp = stamp,
                      .age = difftime(time(NULL), status.st_ctime)};
}

bool path_is_absolute(const char *path) {
    return *path == '/';
}

bool path_is_stream(const char *path) {
    return path_info(path).special || strcmp(path, "/dev/stdout") == 0;
}

bool path_resolve(const char *path, Text *out) {
    char *resolved = realpath(path, NULL);
    if (!resolved) return false;
    text_clear(out);
    text_add(out, resolved);
    free(resolved);
    return true;
}

bool path_of_program(const char *typed, Text *out) {
    if (path_resolve("/proc/self/exe", out)) return true;
    if (strchr(typed, '/')) return path_resolve(typed, out);
    bool found = false;
    for (const char *folder = getenv("PATH"); folder && *folder && !found;) {
        Text path = {0};
        size_t length = strcspn(folder, ":");
        text_format(&path, "%.*s/%s", (int)length, folder, typed);
        found = access(path.bytes, X_OK) == 0 && path_resolve(path.bytes, out);
        folder += length + (folder[length] == ':');
        text_free(&path);
    }
    return found;
}

bool paths_are_same(const char *a, const char *b) {
    struct stat first, second;
    return strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                 first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

int file_read(const char *path, Text *out) {
    return file_read_up_to(path, FILE_SIZE_LIMIT, out);
}

int file_read_up_to(const char *path, int limit, Text *out) {
    text_clear(out);
    FILE *file = fopen(path, "rb");
    if (!file) return errno;
    char chunk[16384];
    size_t length = 0;
    while (out->length <= limit && (length = fread(chunk, 1, sizeof chunk, file)) > 0)
        text_add_bytes(out, chunk, length);
    int error = ferror(file) ? errno : out->length > limit ? EFBIG : 0;
    fclose(file);
    if (error) text_free(out);
    return error;
}

// Renaming over a device, pipe or link would replace it, and not write to it. A new version of a file gets
// the old one's permissions.
Draft draft_begin(const char *path) {
    Draft draft = {0};
    struct stat old;
    bool exists = lstat(path, &old) == 0;
    if (!exists) text_add(&draft.target, path);
    if (exists && !(!string_starts_with(path, "/dev/") && path_resolve(path, &draft.target) &&
                    stat(draft.target.bytes, &old) == 0 && S_ISREG(old.st_mode)))
        text_clear(&draft.target);
    bool replaces = exists && draft.target.length > 0;
    text_add(&draft.path, draft.target.length > 0 ? draft.target.bytes : path);
    if (draft.target.length > 0) text_format(&draft.path, ".%ld.tmp", (long)getpid());
    if (!replaces || access(path, W_OK) == 0) draft.file = fopen(text_string(&draft.path), "wb");
    if (!draft.file || (replaces && chmod(draft.path.bytes, old.st_mode & 07777U) != 0)) draft.error = errno;
    return draft;
}

void draft_add(Draft *draft, const void *bytes, size_t length) {
    if (!draft->error && fwrite(bytes, 1, length, draft->file) != length) draft->error = errno;
}

bool draft_finish(Draft *draft, const char *path, Fault *fault) {
    if (draft->file && fclose(draft->file) != 0 && !draft->error) draft->error = errno;
    if (draft->file && draft->target.length > 0) {
        if (!draft->error && rename(draft->path.bytes, draft->target.bytes) != 0) draft->error = errno;
        if (draft->error) remove(draft->path.bytes);
    }
    text_free(&draft->path);
    text_free(&draft->target);
    return !draft->error || fault_set(fault, path, 0, "cannot write: %s", strerror(draft->error));
}

bool file_write(const char *path, const void *bytes, size_t length, Fault *fault) {
    Draft draft = draft_begin(path);
    draft_add(&draft, bytes, length);
    return draft_finish(&draft, path, fault);
}

bool file_can_be_written(const char *path, Fault *fault) {
    if (path_info(path).kind == PATH_FOLDER)
        return fault_set(fault, path, 0, "cannot write: %s", strerror(EISDIR));
    if (path_is_stream(path)) return true;
    Draft draft = draft_begin(path);
    if (draft.error) return draft_finish(&draft, path, fault);
    draft.error = ECANCELED;
    draft_finish(&draft, path, fault);
    return true;
}

bool folder_enter(const char *path, char *left, Fault *fault) {
    return ((!left || getcwd(left, PATH_SIZE)) && chdir(path) == 0) ||
           fault_set(fault, path, 0, "cannot enter it: %s", strerror(errno));
}

bool folder_create(const char *path, Fault *fault) {
    Text part = {0};
    int error = 0;
    for (const char *at = path; *at && !error; at++) {
        text_add_bytes(&part, at, 1);
        bool whole_name = at[1] == '/' || at[1] == '\0';
        if (whole_name && path_info(part.bytes).kind != PATH_FOLDER && mkdir(part.bytes, 0777) != 0)
            error = errno;
    }
    text_free(&part);
    return !error || fault_set(fault, path, 0, "cannot create the folder: %s", strerror(error));
}

void folder_entries(const char *folder, StringList *entries) {
    DIR *directory = opendir(folder);
    if (!directory) return;
    const char *prefix = strcmp(folder, ".") == 0 ? "" : folder;
    const char *separator = !*prefix || string_ends_with(prefix, "/") ? "" : "/";
    for (const struct dirent *entry = readdir(directory); entry; entry = readdir(directory)) {
        if (entry->d_name[0] == '.') continue;
        Text path = {0};
        text_format(&path, "%s%s%s", prefix, separator, entry->d_name);
        LIST_PUSH(*entries, path.bytes);
    }
    closedir(directory);
    strings_sort(entries);
}

void folder_list(const char *folder, StringList *paths) {
    StringList entries = {0};
    folder_entries(folder, &entries);
    for (int i = 0; i < entries.count; i++) {
        struct stat status;
        if (lstat(entries.items[i], &status) == 0 && S_ISDIR(status.st_mode))
            folder_list(entries.items[i], paths);
        else if (path_info(entries.items[i]).kind == PATH_FILE)
            strings_add(paths, entries.items[i]);
    }
    strings_free(&entries);
}

bool folder_of_cache(Text *out) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (cache && path_is_absolute(cache))
        text_add(out, cache);
    else if (home && *home)
        text_format(out, "%s/.cache", home);
    return out->length > 0;
}
