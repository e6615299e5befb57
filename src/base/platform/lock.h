// A file that one process at a time holds and adds to. Each function gives 0 or an errno value.
#pragma once

#include "base/text.h"

typedef struct {
    int descriptor;
} LockedFile;

// Creates it if need be. EBUSY if another process has it. The lock is not shared with forked workers, so a
// kill frees it at once; opening and closing the same path by other means frees it too.
int locked_open(LockedFile *file, const char *path);
// Stops once it has more than `limit` bytes.
int locked_read(LockedFile file, int limit, Text *out);
// All of `bytes`, or else the file is cut back to `length`.
int locked_append(LockedFile file, const Text *bytes, int length);
int locked_sync(LockedFile file);
void locked_close(LockedFile file);
