#include "base/platform/windows/wide.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <shlwapi.h>
#include <string.h>

#include "base/platform/unfinished.h"

// What the C library calls before a `wmain`. No header declares it.
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***variables, int expands, int *mode);

const bool PROGRAMS_ARE_CLICKED = true;

static UINT page_of_terminal;
static const char *volatile last_words = "";

static void restore_terminal(void) {
    SetConsoleOutputCP(page_of_terminal);
}

// For Ctrl-C, and for a terminal that is closed. A draft that is open goes once the process has.
static BOOL WINAPI end_tidily(DWORD event) {
    (void)event;
    unfinished_for_each(file_remove);
    const char *words = last_words;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), words, (DWORD)strlen(words), &(DWORD){0}, NULL);
    restore_terminal();
    return FALSE;
}

// The linker puts this in place of MinGW's own, which hands a terminal one byte at a time. That flickers, and
// splits the letters beyond ASCII.
int __wrap___mingw_vfprintf(FILE *stream, const char *format, va_list arguments) {
    char *text = NULL;
    int length = __mingw_vasprintf(&text, format, arguments);
    if (length < 0) return length;
    if (fputs(text, stream) < 0) length = -1;
    free(text);
    return length;
}

static void prepare_terminal(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0); // here it is not so already when it goes to a file
    page_of_terminal = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_terminal);
    SetConsoleCtrlHandler(end_tidily, TRUE);
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    if (GetConsoleMode(errors, &mode)) SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

char **process_begin(char **arguments) {
    unfinished_start_listing();
    prepare_terminal();
    int count = 0;
    wchar_t **wide = NULL, **variables = NULL;
    if (__wgetmainargs(&count, &wide, &variables, TRUE, &(int){0}) != 0) return arguments;
    char **words = memory_new(((size_t)count + 1) * sizeof *words);
    for (int i = 0; i < count; i++) {
        Text word = {0};
        text_add_wide(&word, wide[i], wcslen(wide[i]) + 1);
        words[i] = word.bytes;
    }
    return words;
}

void process_read_variable(const char *name, Text *out) {
    wchar_t *wide = wide_from(name);
    const wchar_t *value = _wgetenv(wide);
    if (value) text_add_wide(out, value, wcslen(value));
    memory_free(wide);
}

bool process_close_own_terminal(void) {
    DWORD users[2];
    if (!process_errors_go_to_terminal() || GetConsoleProcessList(users, 2) != 1) return false;
    // The streams must let go of its handles first, whose numbers later files may be given.
    bool has_own_output = GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &(DWORD){0});
    if (has_own_output) freopen("NUL", "wb", stdout);
    freopen("NUL", "wb", stderr);
    return FreeConsole();
}

// Each is kept for good, since the handler runs on a thread of its own.
void process_say_on_interrupt(const char *message) {
    last_words = memory_copy_string(message);
}

// Workers are threads, and Ctrl-C ends them all at once.
void process_become_worker(void) {}

bool process_errors_go_to_terminal(void) {
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &(DWORD){0});
}

// No sound driver here writes to standard error.
int process_mute_errors(void) {
    return -1;
}

void process_unmute_errors(int muted) {
    (void)muted;
}

void system_add_arguments(Text *out, const char *const *words) {
    for (const char *const *word = words; *word; word++) {
        text_add(out, word > words ? " " : "");
        system_add_argument(out, *word);
    }
}

// Left to itself, Windows would also look in the working folder, which may be a stranger's project.
static bool start(const char *const *arguments, HANDLE output, PROCESS_INFORMATION *process) {
    Text line = {0};
    system_add_arguments(&line, arguments);
    wchar_t *name = wide_from(arguments[0]), *wide = wide_from(line.bytes), program[PATH_SIZE];
    const wchar_t *folders = _wgetenv(L"PATH");
    STARTUPINFOW streams = {.cb = sizeof streams, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output};
    bool started =
        folders && SearchPathW(folders, name, L".exe", PATH_SIZE, program, NULL) &&
        CreateProcessW(program, wide, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &streams, process);
    memory_free(name);
    memory_free(wide);
    text_free(&line);
    return started;
}

int process_run(const char *const *arguments, Text *out) {
    HANDLE reader = NULL, writer = NULL;
    if (!CreatePipe(&reader, &writer, NULL, 0)) return -1;
    SetHandleInformation(writer, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    PROCESS_INFORMATION process;
    bool started = start(arguments, writer, &process);
    CloseHandle(writer);
    char chunk[16384];
    for (DWORD got = 0; started && ReadFile(reader, chunk, sizeof chunk, &got, NULL);)
        text_add_bytes(out, chunk, got);
    CloseHandle(reader);
    if (!started) return -1;
    DWORD status = 0;
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &status);
    CloseHandle(process.hThread);
    CloseHandle(process.hProcess);
    return (int)status;
}

static bool execute(const wchar_t *verb, const wchar_t *file, const wchar_t *arguments) {
    SHELLEXECUTEINFOW order = {.cbSize = sizeof order,
                               .fMask = SEE_MASK_FLAG_NO_UI,
                               .lpVerb = verb,
                               .lpFile = file,
                               .lpParameters = arguments,
                               .nShow = SW_SHOWNORMAL};
    return ShellExecuteExW(&order);
}

// Where Lua itself is installed, opening a .lua file may mean running it.
static bool find_editor(const wchar_t *file, wchar_t program[MAX_PATH]) {
    if (AssocQueryStringW(ASSOCF_INIT_IGNOREUNKNOWN, ASSOCSTR_EXECUTABLE, PathFindExtensionW(file), NULL,
                          program, &(DWORD){MAX_PATH}) != S_OK)
        return false;
    return !StrStrIW(PathFindFileNameW(program), L"lua") && !StrStrIW(PathFindFileNameW(program), L"love");
}

bool process_find_editor(const char *path, Text *program) {
    wchar_t *file = wide_path(path), found[MAX_PATH];
    if (find_editor(file, found)) text_add_wide(program, found, wcslen(found));
    memory_free(file);
    return program->length > 0;
}

bool process_launch(const char *const *arguments) {
    Text line = {0};
    for (const char *const *word = arguments + 1; *word; word++) {
        system_add_argument(&line, *word);
        text_add(&line, " ");
    }
    wchar_t *program = wide_from(arguments[0]), *wide = wide_from(text_string(&line));
    bool started = execute(L"open", program, wide);
    memory_free(program);
    memory_free(wide);
    text_free(&line);
    return started;
}

bool process_show(const char *path) {
    wchar_t *file = wide_path(path), quoted[PATH_SIZE + 2], notepad[MAX_PATH + 16], editor[MAX_PATH];
    swprintf(quoted, COUNT_OF(quoted), L"\"%ls\"", file);
    wcscpy(notepad + GetSystemDirectoryW(notepad, MAX_PATH), L"\\notepad.exe");
    bool shown =
        path_info(path).kind == PATH_FOLDER
            ? execute(L"open", file, NULL)
            : (find_editor(file, editor) && execute(NULL, file, NULL)) || execute(L"open", notepad, quoted);
    memory_free(file);
    return shown;
}
