// All that spar asks of the operating system, beyond what C and SDL give. Each folder under platform/ gives
// it for one kind of system. On all of them, the parts of a path are joined by "/".
#pragma once

#include <stdio.h>

#include "base/fault.h"
#include "base/list.h"
#include "base/pages.h"

// Files and folders

enum { FILE_SIZE_LIMIT = 64 << 20 };

typedef enum { PATH_MISSING, PATH_FILE, PATH_FOLDER } PathKind;

typedef struct {
    PathKind kind;
    bool special;   // a pipe or a device, which may never end
    uint64_t stamp; // differs after a write, unless two fall within one step of the file system's clock
    int64_t size;   // bytes
    double age;     // seconds since the last change
} PathInfo;

PathInfo path_info(const char *path);
bool path_is_absolute(const char *path);
// Respells a path that a user has typed in the system's own way.
void path_from_typed(char *path);
// False if it leads to a file only because the system ignores the case of letters.
bool path_has_exact_case(const char *path);
// Whether what is written there cannot be read back or replaced: a pipe, a device or standard output.
bool path_is_stream(const char *path);
// `path` in full, with links, "." and ".." resolved. False if it does not exist.
bool path_resolve(const char *path, Text *out);
// The running program's own file in full. `typed` is argv[0], for systems that cannot tell otherwise.
bool path_of_program(const char *typed, Text *out);
// Whether both are spelt alike, or lead to one file or folder.
bool paths_are_same(const char *a, const char *b);

// As fopen and remove, for a path in UTF-8.
FILE *file_open(const char *path, const char *mode);
void file_remove(const char *path);
// As fseek and ftell, beyond 2 GB too.
int file_seek(FILE *file, int64_t offset, int from);
int64_t file_place(FILE *file);
// As strerror, with what to do where that is not plain.
const char *file_explain(int error);
// Returns 0 or an errno value.
int file_read(const char *path, Text *out);
// The same, with another limit than FILE_SIZE_LIMIT.
int file_read_up_to(const char *path, int limit, Text *out);
// All or nothing: on failure, what was there before is whole.
bool file_write(const char *path, const void *bytes, size_t length, Fault *fault);

// Whether file_write could begin. It leaves nothing behind.
bool file_can_be_written(const char *path, Fault *fault);

// A file being written bit by bit, which takes the place of the old one only once it is whole. A program
// that is interrupted removes its drafts.
typedef struct {
    FILE *file;        // NULL if it could not be begun
    Text path, target; // the target is empty for a pipe or a device, which is written directly
    int error;
} Draft;

Draft draft_begin(const char *path);
void draft_add(Draft *draft, const void *bytes, size_t length);
// `path` is for the message.
bool draft_finish(Draft *draft, const char *path, Fault *fault);
// Leaves the old file as it is. Returns 0, or the errno value of what could not be written.
int draft_drop(Draft *draft);

// Makes it the working folder. `left`, unless it is NULL, has PATH_SIZE bytes and gets the one before.
bool folder_enter(const char *path, char *left, Fault *fault);
// Makes the folders above it too.
bool folder_create(const char *path, Fault *fault);
// Adds the paths of the files and folders in `folder` that are not hidden, sorted.
void folder_entries(const char *folder, StringList *entries);
// Adds every file below `folder`, sorted. Hidden names and links to folders are passed over.
void folder_list(const char *folder, StringList *paths);
// Adds the folder in which this user's programs keep what they can make again. False if there is none.
bool folder_of_cache(Text *out);
// Likewise the one in which the user keeps their own work.
bool folder_of_documents(Text *out);

// A file that one process at a time holds and adds to. Each function gives 0 or an errno value.

typedef struct {
    int descriptor;
} LockedFile;

// Creates it if need be. EAGAIN if another process has it. The lock is not shared with forked workers, so a
// kill frees it at once; opening and closing the same path by other means frees it too.
int locked_open(LockedFile *file, const char *path);
// Stops once it has more than `limit` bytes.
int locked_read(LockedFile file, int limit, Text *out);
// All of `bytes`, or else the file is cut back to `length`.
int locked_append(LockedFile file, const Text *bytes, int length);
int locked_sync(LockedFile file);
void locked_close(LockedFile file);

// This process and others

// `arguments` ends with NULL, and its first is sought on PATH; no shell reads them. Adds what the program
// writes to standard output, and drops its standard error. Returns its exit status, or -1 if it did not run.
int process_run(const char *const *arguments, Text *out);

// First thing in a program. Returns its arguments in UTF-8, with wildcards expanded. Output is then UTF-8
// with plain newlines, and a quota on file size fails the write, which can be reported, and not the program.
char **process_begin(char **arguments);
// An environment variable in UTF-8; empty if it is not set.
void process_read_variable(const char *name, Text *out);
// Whether people start programs here with a double click, and so with no arguments.
extern const bool PROGRAMS_ARE_CLICKED;
// Closes a terminal that the system has opened only for this program. Returns whether there was one.
bool process_close_own_terminal(void);
// Shows a text file in the user's editor, or a folder in their file manager. It does not wait.
bool process_show(const char *path);
// The program in which that would show this Lua file. Returns false if the system does not say.
bool process_find_editor(const char *path, Text *program);
// Starts a program with `arguments`, which end with NULL, and does not wait.
bool process_launch(const char *const *arguments);
// Ctrl-C, which reaches a worker too, is left to its parent.
void process_become_worker(void);
// Ctrl-C, or being told to end, writes this to standard error first. It replaces any earlier message.
void process_say_on_interrupt(const char *message);
// Calls `beat`, from a signal handler or another thread, as this thread uses up processor time.
void process_start_timer(void (*beat)(void *context), void *context, int beats_per_second);

bool process_errors_go_to_terminal(void);
// Drops what is written to standard error, until the result is given to the second.
int process_mute_errors(void);
void process_unmute_errors(int muted);

// A child: a program that works beside this one at a lower priority. Nothing here waits for it, and neither
// it nor its workers outlive this process.

typedef struct Child Child;

// `arguments` ends with NULL, and its first is a path. `input` is all of its standard input. NULL if it
// cannot be started.
Child *child_start(const char *const *arguments, const Text *input);
// Adds what it has written by now. Returns false once it has ended, and all that is read.
bool child_read(Child *child, Text *out, Text *errors);
// Ends it at once, and frees it. It may be NULL.
void child_stop(Child *child);
// First thing in the child. Returns the stream that its parent reads as `out`, or NULL. Whatever is printed
// from then on goes to `errors`.
FILE *process_become_child(void);

// Workers: numbered jobs spread over processes, whose results come back in order whatever their number.
// Processes, because a crash should cost only its own job. Where a process cannot be forked, they are
// threads.

typedef struct {
    int count, processes;
    void *context;
    // In a worker, or with one process in the caller's own.
    void (*run)(void *context, int job, Text *result);
    // In the caller. `result` is NULL if the job crashed.
    void (*collect)(void *context, int job, const Text *result);
    // First thing in each worker. May be NULL.
    void (*begin)(void *context);
    // What a fork would give a thread: a context of its own, with a copy of all that `run` or `collect`
    // changes.
    void *(*copy)(const void *context);
    void (*drop)(void *copy);
    bool isolated; // even one process is a worker, so that a crash cannot take the caller along
    // Once `collect` sets this, the jobs that are left are dropped. May be NULL.
    const bool *cancelled;
} Jobs;

void workers_run(const Jobs *jobs);
// Those that this process may use, which under a cluster's scheduler are fewer than the machine has.
int workers_processor_count(void);

// Time and text

// Seconds on a clock that never jumps.
double clock_seconds(void);
void clock_sleep(double seconds);

// Has a thread of spar's call `beat` now and then, from the start until the stop has returned.
typedef struct Ticker {
    void (*beat)(void *context);
    void *context;
    struct Ticker *next;
} Ticker;

enum { TICKER_BEATS_PER_SECOND = 10 };

// False if the system will give no thread.
bool ticker_start(Ticker *ticker);
void ticker_stop(Ticker *ticker);

// Gives this thread the locale "C", until the result is given to the second.
void *locale_enter_plain(void);
void locale_leave_plain(void *before);

// Adds one word of a command for the system's shell, quoted only if it must be.
void escape_shell(Text *out, const char *string);
// Likewise the path of a program, as a command's first word.
void escape_shell_program(Text *out, const char *path);
// Adds a command that enters a folder.
void shell_enter(Text *out, const char *folder);
// Adds one that runs `command` in a folder, and leaves the shell where it was.
void shell_run_in(Text *out, const char *folder, const char *command);
