// Runs a command while it has a file open as Excel does, which lets others only read it.
#include <windows.h>

#include <stdlib.h>

int wmain(int count, wchar_t **words) {
    if (count < 3) return 9;
    HANDLE file =
        CreateFileW(words[1], GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    return file == INVALID_HANDLE_VALUE ? 9 : _wsystem(words[2]);
}
