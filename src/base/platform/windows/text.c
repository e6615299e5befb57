#include "base/platform/windows/wide.h"

#include <string.h>
#include <wchar.h>

wchar_t *wide_from(const char *string) {
    int count = MultiByteToWideChar(CP_UTF8, 0, string, -1, NULL, 0);
    wchar_t *wide = memory_new(((size_t)count + 1) * sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, string, -1, wide, count);
    return wide;
}

wchar_t *wide_path(const char *path) {
    enum { ROOM = 8 };                   // characters, for the prefix of a long path
    enum { SHORT_PATH = MAX_PATH - 20 }; // characters; a path under this needs no prefix
    wchar_t *given = wide_from(path);
    DWORD size = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *whole = memory_new((size + ROOM + 1) * sizeof *whole);
    DWORD length = GetFullPathNameW(given, size, whole, NULL);
    memory_free(given);
    if (length < SHORT_PATH || wcsncmp(whole, L"\\\\?\\", 4) == 0) return whole;
    bool is_on_server = whole[0] == L'\\';
    const wchar_t *prefix = is_on_server ? L"\\\\?\\UNC" : L"\\\\?\\";
    wmemmove(whole + wcslen(prefix), whole + is_on_server, length + 1 - is_on_server);
    wmemcpy(whole, prefix, wcslen(prefix));
    return whole;
}

void text_add_wide(Text *out, const wchar_t *string, size_t length) {
    int size = WideCharToMultiByte(CP_UTF8, 0, string, (int)length, NULL, 0, NULL, NULL);
    char *bytes = memory_new((size_t)size);
    WideCharToMultiByte(CP_UTF8, 0, string, (int)length, bytes, size, NULL, NULL);
    text_add_bytes(out, bytes, (size_t)size);
    memory_free(bytes);
}

void text_add_wide_path(Text *out, const wchar_t *path) {
    int start = out->length;
    text_add_wide(out, path, wcslen(path));
    if (out->length > start) path_from_typed(out->bytes + start);
}
