// Notices saved and deleted files, however an editor saves them: by path and by content, never by inode or
// time alone.
#pragma once

#include "base/platform.h"
#include "script/sources/sources.h"

typedef struct {
    Text bytes;
    bool is_missing;
} FileState;

typedef struct {
    char *path;
    FileState reported;
    FileState seen; // at the last look, while `is_pending`
    uint64_t stamp;
    int namesake;    // the last one before it whose path has the same hash, or -1
    bool is_pending; // it is not as it was reported
} Watched;

// All zeros watches nothing.
typedef struct {
    LIST(Watched) files;
    Lookup last_by_path; // by its hash
    int next;            // whose turn it is to be looked at
    bool is_alert;       // some file is pending, so all are looked at
    int quiet_polls;     // since any file last changed
    double changed_at;   // when that was
    double alert_since;
} Watcher;

// Starts from the file as the store has it.
void watcher_track(Watcher *watcher, const Source *source);
// Tracks every file that the store reads from now on.
void watcher_follow(Watcher *watcher, Sources *sources);
// Returns whether any file has changed. Changes are reported together, once they have come to rest: at the
// next poll, or after SOURCES_GRACE_SECONDS if a file has gone or become empty.
bool watcher_poll(Watcher *watcher);
// The same, for one who has just finished writing files.
bool watcher_catch_up(Watcher *watcher);
// As it was last reported; NULL if it is missing.
const Text *watched_bytes(const Watched *file);
void watcher_free(Watcher *watcher);
