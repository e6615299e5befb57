#include "workbench/watcher.h"

#include <errno.h>
#include <string.h>

#include "script/sources/project.h"

// Two saves this close together can share a size and a time stamp, so a young file is always read.
static const double YOUNG_SECONDS = 3;
// An editor that saves by renaming has put the file back well within this.
static const int ABSENT_POLLS = 40; // half a second, in the window

void watcher_track(Watcher *watcher, const char *path, const Text *content) {
    int index = 0;
    while (index < watcher->files.count && strcmp(watcher->files.items[index].path, path) != 0)
        index++;
    if (index == watcher->files.count) LIST_PUSH(watcher->files, (Watched){.path = memory_copy_string(path)});
    text_copy(&watcher->files.items[index].content, content);
    watcher->files.items[index].stamp = 0;
}

static void track_source(void *watcher, const Source *source) {
    watcher_track(watcher, source->path, &source->bytes);
}

void watcher_follow(Watcher *watcher, Sources *sources) {
    sources->on_read = track_source;
    sources->context = watcher;
}

static bool poll_absence(Watched *file) {
    if (file->content.length == 0 || !project_may_lack(file->path) || ++file->absences < ABSENT_POLLS)
        return false;
    text_clear(&file->content);
    file->stamp = 0;
    return true;
}

static bool poll_file(Watched *file, Text *bytes) {
    PathInfo info = path_info(file->path);
    if (info.kind != PATH_FILE) return poll_absence(file);
    if (info.stamp == file->stamp && info.age > YOUNG_SECONDS && file->candidate.length == 0) return false;
    // On Windows it cannot be read while an editor is writing it.
    int error = file_read(file->path, bytes);
    file->stamp = info.age > YOUNG_SECONDS && error != EBUSY ? info.stamp : 0;
    if (!error && bytes->length == 0 && project_may_lack(file->path)) return poll_absence(file);
    file->absences = 0;
    bool differs = !error && bytes->length > 0 && !text_equal(bytes, &file->content);
    bool settled = differs && text_equal(bytes, &file->candidate);
    text_clear(&file->candidate);
    if (differs) text_copy(settled ? &file->content : &file->candidate, bytes);
    return settled;
}

bool watcher_poll(Watcher *watcher) {
    Text bytes = {0};
    bool any = false;
    for (int i = 0; i < watcher->files.count; i++) {
        Watched *file = &watcher->files.items[i];
        file->saved = poll_file(file, &bytes);
        any |= file->saved;
    }
    text_free(&bytes);
    return any;
}

void watcher_free(Watcher *watcher) {
    for (int i = 0; i < watcher->files.count; i++) {
        memory_free(watcher->files.items[i].path);
        text_free(&watcher->files.items[i].content);
        text_free(&watcher->files.items[i].candidate);
    }
    LIST_FREE(watcher->files);
}
