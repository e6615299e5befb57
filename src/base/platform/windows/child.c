#include "base/platform/windows/wide.h"

#include <fcntl.h>
#include <io.h>

enum { STREAMS = 2 }; // its output, and then its errors
enum { PIPE_BYTES = 1 << 20 };
enum { ATTRIBUTE_JOB_LIST = 0x2000d }; // of Windows 10, which MinGW's headers lack

struct Child {
    HANDLE job; // closing it ends the process, and so does the end of this one
    HANDLE streams[STREAMS];
};

// A file that goes with its last handle, so that handing it over never waits for the child.
static HANDLE file_holding(const Text *bytes) {
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    if (!GetTempPathW(COUNT_OF(folder), folder) || !GetTempFileNameW(folder, L"spr", 0, path)) return NULL;
    HANDLE file = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (file == INVALID_HANDLE_VALUE) return NULL;
    if (WriteFile(file, text_string(bytes), (DWORD)bytes->length, &(DWORD){0}, NULL) &&
        SetFilePointer(file, 0, NULL, FILE_BEGIN) == 0)
        return file;
    CloseHandle(file);
    return NULL;
}

// It is in the job from its birth. It inherits these three handles and no other, since a file that it held
// open could not be replaced.
static bool spawn(HANDLE job, const char *const *arguments, HANDLE standard[3]) {
    PROCESS_INFORMATION process;
    for (int i = 0; i < 3; i++)
        SetHandleInformation(standard[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 2, 0, &size);
    STARTUPINFOEXW start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                             .hStdInput = standard[0],
                             .hStdOutput = standard[1],
                             .hStdError = standard[2]},
                            memory_new(size)};
    InitializeProcThreadAttributeList(start.lpAttributeList, 2, 0, &size);
    UpdateProcThreadAttribute(start.lpAttributeList, 0, ATTRIBUTE_JOB_LIST, &job, sizeof job, NULL, NULL);
    UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, standard,
                              3 * sizeof(HANDLE), NULL, NULL);
    Text line = {0};
    system_add_arguments(&line, arguments);
    wchar_t *program = wide_path(arguments[0]), *wide = wide_from(line.bytes);
    DWORD flags = DETACHED_PROCESS | BELOW_NORMAL_PRIORITY_CLASS | EXTENDED_STARTUPINFO_PRESENT;
    bool created =
        CreateProcessW(program, wide, NULL, NULL, TRUE, flags, NULL, NULL, &start.StartupInfo, &process);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    memory_free(start.lpAttributeList);
    memory_free(program);
    memory_free(wide);
    text_free(&line);
    if (created) CloseHandle(process.hThread);
    if (created) CloseHandle(process.hProcess);
    return created;
}

Child *child_start(const char *const *arguments, const Text *input) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    Child *child = memory_new(sizeof *child);
    child->job = CreateJobObjectW(NULL, NULL);
    HANDLE standard[3] = {file_holding(input)};
    bool started =
        child->job && standard[0] &&
        SetInformationJobObject(child->job, JobObjectExtendedLimitInformation, &limits, sizeof limits) &&
        CreatePipe(&child->streams[0], &standard[1], NULL, PIPE_BYTES) &&
        CreatePipe(&child->streams[1], &standard[2], NULL, PIPE_BYTES) &&
        spawn(child->job, arguments, standard);
    for (int i = 0; i < COUNT_OF(standard); i++)
        if (standard[i]) CloseHandle(standard[i]);
    if (!started) child_stop(child);
    return started ? child : NULL;
}

bool child_read(Child *child, Text *out, Text *errors) {
    Text *const texts[STREAMS] = {out, errors};
    bool is_open = false;
    for (int i = 0; i < STREAMS; i++) {
        char chunk[1 << 15];
        DWORD waiting = 0, got = 0;
        is_open |= PeekNamedPipe(child->streams[i], NULL, 0, NULL, &waiting, NULL) != 0;
        for (; waiting > 0; waiting -= got) {
            if (!ReadFile(child->streams[i], chunk, waiting < sizeof chunk ? waiting : sizeof chunk, &got,
                          NULL))
                break;
            text_add_bytes(texts[i], chunk, got);
        }
    }
    return is_open;
}

void child_stop(Child *child) {
    if (!child) return;
    const HANDLE handles[] = {child->job, child->streams[0], child->streams[1]};
    for (int i = 0; i < COUNT_OF(handles); i++)
        if (handles[i]) CloseHandle(handles[i]);
    memory_free(child);
}

FILE *process_become_child(void) {
    FILE *out = _fdopen(_dup(_fileno(stdout)), "wb");
    _dup2(_fileno(stderr), _fileno(stdout));
    _setmode(_fileno(stdin), _O_BINARY);
    return out;
}
