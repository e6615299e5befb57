// Notices saved files, however an editor saves them: by path and by content, never by inode or time alone.
#pragma once

#include "base/platform.h"
#include "script/sources/sources.h"

typedef struct {
    char *path;
    Text content;   // as last reported
    Text candidate; // different content, seen once
    uint64_t stamp;
    int absences; // polls in a row at which it was missing or empty
    bool saved;   // in the last poll
} Watched;

// All zeros watches nothing.
typedef struct {
    LIST(Watched) files;
} Watcher;

// Starts from the given content, which is empty for a file that is not there.
void watcher_track(Watcher *watcher, const char *path, const Text *content);
// Tracks every file that the store reads from now on.
void watcher_follow(Watcher *watcher, Sources *sources);
// Returns whether any file has new content. A missing or empty file is still being saved, and so is one
// whose content differs from the last poll's. A file that a project may lack becomes empty if it stays away.
bool watcher_poll(Watcher *watcher);
void watcher_free(Watcher *watcher);
