#include "base/platform/system.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/hash.h"

PathInfo path_info(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (PathInfo){.kind = PATH_MISSING};
    uint64_t stamp = hash_int(hash_int(hash_bits(0, status.st_ino), status.st_size), status.st_ctime);
    return (PathInfo){.kind = S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_FILE,
                      .special = !S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode),
                      .stamp = stamp,
                      .size = status.st_size,
                      .age = difftime(time(NULL), status.st_ctime)};
}

bool path_is_absolute(const char *path) {
    return *path == '/';
}

void path_from_typed(char *path) {
    (void)path;
}

#ifdef __APPLE__
const bool SYSTEM_IGNORES_CASE = true;
#else
const bool SYSTEM_IGNORES_CASE = false;
#endif

bool system_names_are_alike(const char *a, const char *b) {
    return string_equal_caseless(a, b);
}

// One of this process's own, or -1. The shell may have sent it to an ordinary file.
static int descriptor_named(const char *path) {
    if (strcmp(path, "/dev/stdout") == 0) return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0) return STDERR_FILENO;
    bool is_numbered = string_starts_with(path, "/dev/fd/") || string_starts_with(path, "/proc/self/fd/");
    char *end = NULL;
    long number = is_numbered ? strtol(strrchr(path, '/') + 1, &end, 10) : -1;
    return number > 0 && number <= INT_MAX && !*end ? (int)number : -1;
}

bool path_is_stream(const char *path) {
    return path_info(path).special || descriptor_named(path) >= 0;
}

bool path_resolve(const char *path, Text *out) {
    char resolved[PATH_MAX];
    if (!realpath(path, resolved)) return false;
    text_clear(out);
    text_add(out, resolved);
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

bool system_follow_link(const char *path, Text *target) {
    if (system_is_link(path)) return path_resolve(path, target);
    text_add(target, path);
    return true;
}

long system_process_id(void) {
    return (long)getpid();
}

// A new version of a file gets the old one's permissions.
int system_open_draft(Draft *draft) {
    struct stat old;
    bool replaces = stat(draft->target.bytes, &old) == 0;
    if (!replaces || access(draft->target.bytes, W_OK) == 0) draft->file = fopen(draft->path.bytes, "wb");
    return !draft->file || (replaces && chmod(draft->path.bytes, old.st_mode & 07777U) != 0) ? errno : 0;
}

bool folder_enter(const char *path, char *left, Fault *fault) {
    return ((!left || getcwd(left, PATH_SIZE)) && chdir(path) == 0) ||
           fault_set(fault, path, 0, "cannot enter it: %s", strerror(errno));
}

// Opening a descriptor's file anew would empty it, and write over what else goes there.
FILE *file_open(const char *path, const char *mode) {
    int descriptor = *mode == 'r' ? -1 : descriptor_named(path);
    if (descriptor < 0) return fopen(path, mode);
    descriptor = dup(descriptor);
    return descriptor < 0 ? NULL : fdopen(descriptor, "wb");
}

int file_seek(FILE *file, int64_t offset, int from) {
    return fseeko(file, offset, from);
}

int64_t file_place(FILE *file) {
    return ftello(file);
}

void file_remove(const char *path) {
    unlink(path);
}

int system_replace_file(const char *from, const char *to) {
    return rename(from, to) == 0 ? 0 : errno;
}

int system_make_folder(const char *path) {
    return mkdir(path, 0777) == 0 ? 0 : errno;
}

static void drop_directory(void *directory) {
    closedir(directory);
}

void system_list_folder(const char *folder, StringList *names) {
    DIR *directory = opendir(folder);
    if (!directory) return;
    memory_hold(drop_directory, directory);
    for (const struct dirent *entry = readdir(directory); entry; entry = readdir(directory))
        strings_add(names, entry->d_name);
    memory_hold(NULL, NULL);
    closedir(directory);
}

bool system_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool folder_of_cache(Text *out) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (cache && path_is_absolute(cache))
        text_add(out, cache);
    else if (home && *home)
        text_format(out, "%s/.cache", home);
    return out->length > 0;
}

bool folder_of_documents(Text *out) {
    const char *home = getenv("HOME");
    if (home) text_add(out, home);
    return out->length > 0;
}
