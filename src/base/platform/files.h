// Files, folders, clocks and address space. The files named platform* hold all that spar asks of the
// operating system (POSIX), beyond what C and SDL give.
#pragma once

#include <stdio.h>

#include "base/fault.h"
#include "base/list.h"

enum { FILE_SIZE_LIMIT = 64 << 20 };

typedef enum { PATH_MISSING, PATH_FILE, PATH_FOLDER } PathKind;

typedef struct {
    PathKind kind;
    bool special;   // a pipe or a device, which may never end
    uint64_t stamp; // differs after a write, unless two fall within one step of the file system's clock
    double age;     // seconds since the last change
} PathInfo;

PathInfo path_info(const char *path);
// `path` in full, with links, "." and ".." resolved. False if it does not exist.
bool path_resolve(const char *path, Text *out);
// The running program's own file in full. `typed` is argv[0], for systems that cannot tell otherwise.
bool path_of_program(const char *typed, Text *out);
// Whether both are spelt alike, or lead to one file or folder.
bool paths_are_same(const char *a, const char *b);

// Returns 0 or an errno value.
int file_read(const char *path, Text *out);
// The same, with another limit than FILE_SIZE_LIMIT.
int file_read_up_to(const char *path, int limit, Text *out);
// All or nothing: on failure, what was there before is whole.
bool file_write(const char *path, const void *bytes, size_t length, Fault *fault);

// A file being written bit by bit, which takes the place of the old one only once it is whole.
typedef struct {
    FILE *file;        // NULL if it could not be begun
    Text path, target; // the target is empty for a pipe or a device, which is written directly
    int error;
} Draft;

Draft draft_begin(const char *path);
void draft_add(Draft *draft, const void *bytes, size_t length);
// `path` is for the message.
bool draft_finish(Draft *draft, const char *path, Fault *fault);

// Makes it the working folder. `left`, unless it is NULL, has PATH_SIZE bytes and gets the one before.
bool folder_enter(const char *path, char *left, Fault *fault);
// Makes the folders above it too.
bool folder_create(const char *path, Fault *fault);
// Adds every file below `folder`, sorted. Hidden names and links to folders are passed over.
void folder_list(const char *folder, StringList *paths);

// Seconds on a clock that never jumps.
double clock_seconds(void);
void clock_sleep(double seconds);

// Zeroed address space that costs memory only where it is touched; NULL if there is not that much.
void *pages_reserve(size_t size);
// A hint for megabytes that will be read in no order.
void pages_prefer_huge(void *memory, size_t size);
// Gives the memory from `offset` on back to the system; it reads as zeros afterwards.
void pages_forget(void *pages, size_t offset, size_t size);
void pages_release(void *pages, size_t size);
