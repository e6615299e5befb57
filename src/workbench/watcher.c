#include "workbench/watcher.h"

#include <errno.h>
#include <string.h>

#include "base/hash.h"

// Two saves this close together can share a size and a time stamp, so a young file is always read.
static const double YOUNG_SECONDS = 3;
// A file that is written without a pause holds back the others for no longer than this.
static const double PATIENCE_SECONDS = 5;
// The grace lasts this many polls too, so that a stall of the whole machine does not use it up.
enum { GRACE_POLLS = 5 };
// While nothing changes, the paths of a large project take turns.
enum { PATHS_PER_POLL = 600 };

static Watched *find_or_add(Watcher *watcher, const char *path) {
    int *last = lookup_place(&watcher->last_by_path, hash_string(0, path));
    for (int i = *last; i >= 0; i = watcher->files.items[i].namesake)
        if (strcmp(watcher->files.items[i].path, path) == 0) return &watcher->files.items[i];
    Watched file = {.path = memory_copy_string(path), .namesake = *last};
    *last = LIST_PUSH(watcher->files, file);
    return &watcher->files.items[*last];
}

void watcher_track(Watcher *watcher, const Source *source) {
    Watched *file = find_or_add(watcher, source->path);
    text_copy(&file->reported.bytes, &source->bytes);
    file->reported.is_missing = sources_mean_missing(source->error);
    file->is_pending = false;
    file->stamp = 0;
}

static void track_source(void *watcher, const Source *source) {
    watcher_track(watcher, source);
}

void watcher_follow(Watcher *watcher, Sources *sources) {
    sources->on_read = track_source;
    sources->context = watcher;
}

static bool states_equal(const FileState *a, const FileState *b) {
    return a->is_missing == b->is_missing && text_equal(&a->bytes, &b->bytes);
}

// False if there is nothing to learn: it has not been touched, or it cannot be read.
static bool read_state(Watched *file, FileState *state) {
    PathInfo info = path_info(file->path);
    bool is_file = info.kind == PATH_FILE, is_old = is_file && info.age > YOUNG_SECONDS;
    if (is_old && info.stamp == file->stamp) return false;
    text_clear(&state->bytes);
    int error = is_file ? sources_read_disk(file->path, &state->bytes) : ENOENT;
    // On Windows it cannot be read while an editor is writing it.
    file->stamp = is_old && error != EBUSY ? info.stamp : 0;
    state->is_missing = sources_mean_missing(error);
    return !error || state->is_missing;
}

// Returns whether it has changed since the last look.
static bool look_at(Watched *file, FileState *now) {
    if (!read_state(file, now) || states_equal(now, file->is_pending ? &file->seen : &file->reported))
        return false;
    text_copy(&file->seen.bytes, &now->bytes);
    file->seen.is_missing = now->is_missing;
    file->is_pending = !states_equal(now, &file->reported);
    return true;
}

// One change may be the first of many, so it has all the others looked at too.
static bool look_round(Watcher *watcher) {
    FileState now = {0};
    bool changed = false;
    for (int i = 0; i < watcher->files.count && (i < PATHS_PER_POLL || watcher->is_alert || changed); i++) {
        changed |= look_at(&watcher->files.items[watcher->next], &now);
        watcher->next = (watcher->next + 1) % watcher->files.count;
    }
    text_free(&now.bytes);
    return changed;
}

// An editor that saves by renaming or truncating, and a checkout, take files away for a moment.
static bool may_be_half_saved(const Watcher *watcher) {
    for (int i = 0; i < watcher->files.count; i++)
        if (watcher->files.items[i].is_pending && watcher->files.items[i].seen.bytes.length == 0) return true;
    return false;
}

static bool has_come_to_rest(const Watcher *watcher, double now) {
    if (now - watcher->alert_since > PATIENCE_SECONDS && watcher->quiet_polls == 0) return true;
    if (may_be_half_saved(watcher))
        return watcher->quiet_polls >= GRACE_POLLS && now - watcher->changed_at >= SOURCES_GRACE_SECONDS;
    return watcher->quiet_polls > 0;
}

static bool report_pending(Watcher *watcher) {
    bool any = false;
    for (int i = 0; i < watcher->files.count; i++) {
        Watched *file = &watcher->files.items[i];
        if (!file->is_pending) continue;
        text_free(&file->reported.bytes);
        file->reported = file->seen;
        file->seen = (FileState){0};
        file->is_pending = false;
        any = true;
    }
    watcher->is_alert = false;
    return any;
}

bool watcher_poll(Watcher *watcher) {
    bool changed = look_round(watcher);
    if (!changed && !watcher->is_alert) return false;
    double now = clock_seconds();
    if (!watcher->is_alert) watcher->alert_since = now;
    if (changed) watcher->changed_at = now;
    watcher->quiet_polls = changed ? 0 : watcher->quiet_polls + 1;
    watcher->is_alert = true;
    return has_come_to_rest(watcher, now) && report_pending(watcher);
}

bool watcher_catch_up(Watcher *watcher) {
    if (!watcher->is_alert) watcher->alert_since = clock_seconds();
    watcher->is_alert = true;
    bool changed = watcher_poll(watcher);
    return watcher_poll(watcher) || changed;
}

const Text *watched_bytes(const Watched *file) {
    return file->reported.is_missing ? NULL : &file->reported.bytes;
}

void watcher_free(Watcher *watcher) {
    for (int i = 0; i < watcher->files.count; i++) {
        memory_free(watcher->files.items[i].path);
        text_free(&watcher->files.items[i].reported.bytes);
        text_free(&watcher->files.items[i].seen.bytes);
    }
    LIST_FREE(watcher->files);
    lookup_free(&watcher->last_by_path);
}
