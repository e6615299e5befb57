#include "base/platform/windows/wide.h"

#include <shlobj.h>
#include <string.h>

#include "base/hash.h"

const bool SYSTEM_IGNORES_CASE = true;

static int64_t hundreds_of_nanoseconds(FILETIME time) {
    return (int64_t)((uint64_t)time.dwHighDateTime << 32U | time.dwLowDateTime);
}

// It does not open the file, which would get in the way of an editor that is saving it.
PathInfo path_info(const char *path) {
    wchar_t *wide = wide_path(path);
    WIN32_FILE_ATTRIBUTE_DATA data;
    bool is_device = wcsncmp(wide, L"\\\\.\\", 4) == 0;
    bool exists = *path && !is_device && GetFileAttributesExW(wide, GetFileExInfoStandard, &data);
    memory_free(wide);
    if (!exists) return (PathInfo){.kind = is_device ? PATH_FILE : PATH_MISSING, .special = is_device};
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    int64_t written = hundreds_of_nanoseconds(data.ftLastWriteTime);
    return (PathInfo){
        .kind = data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE,
        .stamp = hash_int(
            hash_int(hash_int(0, hundreds_of_nanoseconds(data.ftCreationTime)), data.nFileSizeLow), written),
        .size = (int64_t)((uint64_t)data.nFileSizeHigh << 32U | data.nFileSizeLow),
        .age = (double)(hundreds_of_nanoseconds(now) - written) * 1e-7};
}

bool path_is_absolute(const char *path) {
    return *path == '/' || (*path && path[1] == ':');
}

void path_from_typed(char *path) {
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
}

bool path_is_stream(const char *path) {
    return path_info(path).special;
}

// Replaces the last name with the disk's own spelling of it, if its folder may be listed.
static void respell_last(Text *path, int start) {
    wchar_t *wide = wide_path(path->bytes);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide, &entry);
    memory_free(wide);
    if (search == INVALID_HANDLE_VALUE) return;
    FindClose(search);
    path->length = start;
    text_add_wide_path(path, entry.cFileName);
}

// Links are left as they are, and so is a drive that stands for a folder on a server.
bool path_resolve(const char *path, Text *out) {
    if (path_info(path).kind == PATH_MISSING) return false;
    wchar_t *given = wide_from(path), whole[PATH_SIZE];
    DWORD length = GetFullPathNameW(given, PATH_SIZE, whole, NULL);
    memory_free(given);
    if (length == 0 || length >= PATH_SIZE) return false;
    whole[0] = towupper(whole[0]);
    text_clear(out);
    for (const wchar_t *name = whole; *name;) {
        size_t size = wcscspn(name, L"\\");
        int start = out->length;
        text_add_wide(out, name, size);
        if (name > whole + 2) respell_last(out, start);
        if (name[size] && (name[size + 1] || name == whole)) text_add(out, "/");
        name += size + (name[size] != L'\0');
    }
    return true;
}

bool path_of_program(const char *typed, Text *out) {
    (void)typed;
    wchar_t path[PATH_SIZE];
    DWORD length = GetModuleFileNameW(NULL, path, PATH_SIZE);
    text_clear(out);
    if (length > 0 && length < PATH_SIZE) text_add_wide_path(out, path);
    return out->length > 0;
}

bool system_names_are_alike(const char *a, const char *b) {
    wchar_t *first = wide_from(a), *second = wide_from(b);
    bool alike = CompareStringOrdinal(first, -1, second, -1, TRUE) == CSTR_EQUAL;
    memory_free(first);
    memory_free(second);
    return alike;
}

bool paths_are_same(const char *a, const char *b) {
    Text first = {0}, second = {0};
    bool same = system_names_are_alike(a, b) ||
                (path_resolve(a, &first) && path_resolve(b, &second) && text_equal(&first, &second));
    text_free(&first);
    text_free(&second);
    return same;
}

// Unless long paths are turned on for the machine, a deep folder can be entered only by its short name.
static bool enter_by_short_name(const char *path) {
    wchar_t *wide = wide_path(path), brief[PATH_SIZE];
    DWORD length = GetShortPathNameW(wide, brief, PATH_SIZE);
    memory_free(wide);
    return length > 0 && length < PATH_SIZE && wcsncmp(brief, L"\\\\?\\", 4) == 0 && brief[5] == L':' &&
           SetCurrentDirectoryW(brief + 4);
}

bool folder_enter(const char *path, char *left, Fault *fault) {
    Text present = {0};
    if (left && path_resolve(".", &present)) string_copy(left, PATH_SIZE, present.bytes);
    text_free(&present);
    wchar_t *wide = wide_from(path);
    int error = SetCurrentDirectoryW(wide) ? 0 : system_last_error();
    memory_free(wide);
    if (!error || enter_by_short_name(path)) return true;
    return fault_set(fault, path, 0, "cannot enter it: %s",
                     error == ENAMETOOLONG ? "its path is too long; move it, or turn on Windows' long paths"
                                           : strerror(error));
}

static bool add_known_folder(int which, Text *out) {
    wchar_t path[MAX_PATH];
    if (SHGetFolderPathW(NULL, which, NULL, SHGFP_TYPE_CURRENT, path) == S_OK) text_add_wide_path(out, path);
    return out->length > 0;
}

bool folder_of_cache(Text *out) {
    return add_known_folder(CSIDL_LOCAL_APPDATA, out);
}

bool folder_of_documents(Text *out) {
    return add_known_folder(CSIDL_PERSONAL, out);
}
