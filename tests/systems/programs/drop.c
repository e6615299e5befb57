// Drops a path on spar's window under wine, as Explorer does.
#include <windows.h>

#include <shlobj.h>

int wmain(int argc, wchar_t **argv) {
    HWND window = FindWindowW(L"SDL_app", NULL);
    if (argc != 2 || !window) return 1;
    struct {
        DROPFILES head;
        wchar_t paths[MAX_PATH];
    } drop = {.head = {.pFiles = sizeof(DROPFILES), .fWide = TRUE}};
    wcsncpy(drop.paths, argv[1], MAX_PATH - 2);
    // Windows would copy this to the other process itself, and wine does not.
    DWORD id = 0;
    GetWindowThreadProcessId(window, &id);
    HANDLE process = OpenProcess(PROCESS_VM_OPERATION | PROCESS_VM_WRITE, FALSE, id);
    void *there = VirtualAllocEx(process, NULL, sizeof drop, MEM_COMMIT, PAGE_READWRITE);
    return !WriteProcessMemory(process, there, &drop, sizeof drop, NULL) ||
           !PostMessageW(window, WM_DROPFILES, (WPARAM)there, 0);
}
