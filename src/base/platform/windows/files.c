#include "base/platform/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>

int system_last_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH: return ENOENT;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_DISK_FULL: return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    default: return EIO;
    }
}

// An editor or a virus scanner holds a file for a moment now and then.
static bool is_worth_another_try(int error, int tries) {
    enum { TRIES = 10 };
    enum { MILLISECONDS = 20 }; // between tries
    if ((error != EBUSY && error != EACCES) || tries == TRIES) return false;
    Sleep(MILLISECONDS);
    return true;
}

// Others may still write, rename and delete the file, which the C library's own opening would forbid.
static int open_shared(const char *path, DWORD access, DWORD creation, int flags) {
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    wchar_t *wide = wide_path(path);
    HANDLE file = INVALID_HANDLE_VALUE;
    int error = 0, tries = 0;
    do {
        file = CreateFileW(wide, access, sharing, NULL, creation, FILE_ATTRIBUTE_NORMAL, NULL);
        error = file == INVALID_HANDLE_VALUE ? system_last_error() : 0;
        if (error == EACCES && path_info(path).kind == PATH_FOLDER) error = EISDIR;
    } while (is_worth_another_try(error, ++tries));
    memory_free(wide);
    errno = error;
    return error ? -1 : _open_osfhandle((intptr_t)file, flags);
}

FILE *file_open(const char *path, const char *mode) {
    int descriptor = *mode == 'r'   ? open_shared(path, GENERIC_READ, OPEN_EXISTING, _O_RDONLY)
                     : *mode == 'a' ? open_shared(path, GENERIC_WRITE, OPEN_ALWAYS, _O_APPEND)
                                    : open_shared(path, GENERIC_WRITE, CREATE_ALWAYS, 0);
    return descriptor < 0 ? NULL : _fdopen(descriptor, mode);
}

int file_seek(FILE *file, int64_t offset, int from) {
    return _fseeki64(file, offset, from);
}

int64_t file_place(FILE *file) {
    return _ftelli64(file);
}

void file_remove(const char *path) {
    wchar_t *wide = wide_path(path);
    DeleteFileW(wide);
    memory_free(wide);
}

static bool has_attribute(const char *path, DWORD attribute) {
    wchar_t *wide = wide_path(path);
    DWORD attributes = GetFileAttributesW(wide);
    memory_free(wide);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & attribute;
}

// The folders of a cloud drive are marked like links, and are told apart by their tag.
bool system_is_link(const char *path) {
    if (!has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT)) return false;
    wchar_t *wide = wide_path(path);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide, &entry);
    memory_free(wide);
    return search != INVALID_HANDLE_VALUE && FindClose(search) &&
           IsReparseTagNameSurrogate(entry.dwReserved0);
}

bool system_follow_link(const char *path, Text *target) {
    if (!system_is_link(path)) {
        text_add(target, path);
        return true;
    }
    int descriptor = open_shared(path, 0, OPEN_EXISTING, _O_RDONLY);
    if (descriptor < 0) return false;
    wchar_t whole[PATH_SIZE];
    DWORD length = GetFinalPathNameByHandleW((HANDLE)_get_osfhandle(descriptor), whole, PATH_SIZE, 0);
    _close(descriptor);
    if (length > 0 && length < PATH_SIZE) text_add_wide(target, whole, length);
    return target->length > 0;
}

long system_process_id(void) {
    return (long)GetCurrentProcessId();
}

// A spreadsheet lets nobody replace the file that it shows, which is better learnt before the work is done.
int system_open_draft(Draft *draft) {
    if (has_attribute(draft->target.bytes, FILE_ATTRIBUTE_READONLY)) return EACCES;
    int old = open_shared(draft->target.bytes, DELETE, OPEN_EXISTING, _O_RDONLY);
    if (old < 0 && errno == EBUSY) return EBUSY;
    if (old >= 0) _close(old);
    draft->file = file_open(draft->path.bytes, "wb");
    return draft->file ? 0 : errno;
}

// Only the second way can replace a file that another spar has open.
int system_replace_file(const char *from, const char *to) {
    wchar_t *draft = wide_path(from), *target = wide_path(to);
    int error = 0, tries = 0;
    do {
        error = MoveFileExW(draft, target, MOVEFILE_REPLACE_EXISTING) ? 0 : system_last_error();
        if (error == EACCES)
            error = ReplaceFileW(target, draft, NULL, 0, NULL, NULL) ? 0 : system_last_error();
    } while (is_worth_another_try(error, ++tries));
    memory_free(draft);
    memory_free(target);
    return error;
}

int system_make_folder(const char *path) {
    bool is_server = string_starts_with(path, "//") && !strchr(path + 2, '/');
    wchar_t *wide = wide_path(path);
    int error = is_server || CreateDirectoryW(wide, NULL) ? 0 : system_last_error();
    memory_free(wide);
    return error;
}

static void drop_search(void *search) {
    FindClose(search);
}

void system_list_folder(const char *folder, StringList *names) {
    Text name = {0};
    text_format(&name, "%s/*", folder);
    wchar_t *pattern = wide_path(name.bytes);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    memory_hold(drop_search, search);
    for (bool found = search != INVALID_HANDLE_VALUE; found; found = FindNextFileW(search, &entry)) {
        text_clear(&name);
        text_add_wide_path(&name, entry.cFileName);
        strings_add(names, name.bytes);
    }
    memory_hold(NULL, NULL);
    FindClose(search);
    memory_free(pattern);
    text_free(&name);
}

// A lock keeps out readers too, so it is taken on a byte far beyond the end.
int locked_open(LockedFile *file, const char *path) {
    file->descriptor = open_shared(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, _O_APPEND);
    if (file->descriptor < 0) return errno;
    if (LockFile((HANDLE)_get_osfhandle(file->descriptor), 0, INT32_MAX, 1, 0) ||
        system_last_error() != EBUSY)
        return 0;
    _close(file->descriptor);
    return EAGAIN;
}

int locked_read(LockedFile file, int limit, Text *out) {
    char chunk[16384];
    int got = 0;
    while (out->length <= limit && (got = _read(file.descriptor, chunk, sizeof chunk)) > 0)
        text_add_bytes(out, chunk, (size_t)got);
    return got >= 0 ? 0 : errno;
}

int locked_append(LockedFile file, const Text *bytes, int length) {
    int wrote = _write(file.descriptor, bytes->bytes, (unsigned)bytes->length);
    if (wrote == bytes->length) return 0;
    int error = wrote < 0 ? errno : ENOSPC;
    return _chsize(file.descriptor, length) == 0 ? error : errno;
}

int locked_sync(LockedFile file) {
    return _commit(file.descriptor) == 0 ? 0 : errno;
}

void locked_close(LockedFile file) {
    _close(file.descriptor);
}
