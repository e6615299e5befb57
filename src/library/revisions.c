// Saving and restoring a world, and reloading its files.
#include "base/hash.h"
#include "base/platform.h"
#include "library/files.h"
#include "library/recordings.h"

static bool save(SparWorld *world, void *handle) {
    if (!guest_can_go_on(world)) return false;
    Snapshot snapshot = hosted_save(world->match);
    LIST_PUSH(world->saved, (Saved){++world->last_saved, true, snapshot, {0}});
    LIST_COPY(LIST_LAST(world->saved).eras, world->eras);
    *(SparSnapshot *)handle = (SparSnapshot){world->last_saved, world->serial};
    return true;
}

SparSnapshot spar_save(SparWorld *world) {
    SparSnapshot handle = {0};
    guest_do(world, save, &handle);
    return handle;
}

static Saved *find_saved(SparWorld *world, const SparSnapshot *handle) {
    for (int i = 0; i < world->saved.count && handle->world == world->serial; i++)
        if (world->saved.items[i].id == handle->id) return &world->saved.items[i];
    guest_fail(world, SPAR_STALE,
               "that snapshot is forgotten, from before a reload or a load, or of another world");
    return NULL;
}

static bool restore(SparWorld *world, void *handle) {
    Saved *saved = find_saved(world, handle);
    if (!saved) return false;
    if (world->recorder && !saved->is_recorded) {
        guest_log(world, "the recording ends here: the world has gone back to a branch that it had left");
        recordings_end(world);
    }
    for (Saved *later = saved + 1; later < world->saved.items + world->saved.count; later++)
        later->is_recorded = false;
    hosted_restore(world->match, &saved->snapshot);
    LIST_COPY(world->eras, saved->eras);
    guest_begin_era(world, match_world(world->match)->last_id);
    world->told.count = 0;
    world->halt.kind = SPAR_OK;
    return true;
}

bool spar_restore(SparWorld *world, SparSnapshot snapshot) {
    return guest_do(world, restore, &snapshot);
}

static bool forget(SparWorld *world, void *handle) {
    Saved *saved = find_saved(world, handle);
    if (!saved) return false;
    snapshot_free(&saved->snapshot);
    LIST_FREE(saved->eras);
    memmove(saved, saved + 1, (size_t)(world->saved.items + --world->saved.count - saved) * sizeof *saved);
    return true;
}

bool spar_forget(SparWorld *world, SparSnapshot snapshot) {
    return guest_do(world, forget, &snapshot);
}

typedef struct {
    Sources files;
    uint64_t hash;
    uint64_t absent; // a hash of the paths that have gone or become empty; 0 for none
} Changes;

// A file that is there but cannot be read is left as it was.
static void find_changes(SparWorld *world, Changes *changes) {
    Text bytes = {0};
    sources_free(&changes->files);
    changes->hash = changes->absent = 0;
    for (int i = 0; i < world->sources.all.count; i++) {
        const Source *known = world->sources.all.items[i];
        if (files_is_built_in(known->path) || sources_find(&world->sources, known->path) != known) continue;
        int error = files_fetch(world, known->path, &bytes);
        const Text *found = error ? NULL : &bytes;
        if ((error && !sources_mean_missing(error)) || source_holds(known, found)) continue;
        sources_add_edit(&changes->files, known->path, found, 0);
        changes->hash =
            hash_string(hash_string(hash_int(changes->hash, error), known->path), text_string(&bytes));
        if (bytes.length == 0) changes->absent = hash_string(changes->absent, known->path);
    }
    text_free(&bytes);
}

// The game may call only once, so the call itself waits for a file that may be half saved. It waits only once
// for the same files, since an absence that keeps the project from loading is found by every call.
static void find_settled_changes(SparWorld *world, Changes *changes) {
    static const double PAUSE_SECONDS = 0.015;
    find_changes(world, changes);
    bool is_settled = changes->absent == 0 || changes->absent == world->awaited_files;
    for (double start = clock_seconds(); !is_settled && clock_seconds() - start < SOURCES_GRACE_SECONDS;) {
        uint64_t before = changes->hash;
        clock_sleep(PAUSE_SECONDS);
        find_changes(world, changes);
        is_settled = changes->absent == 0 && changes->hash == before;
    }
    world->awaited_files = changes->absent;
}

static bool apply_changes(SparWorld *world, const Sources *changed) {
    Edits edits = {0};
    Text notice = {0};
    for (int i = 0; i < changed->all.count; i++)
        LIST_PUSH(edits, (Edit){changed->all.items[i]->path, source_bytes(changed->all.items[i])});
    bool applied = match_reload(world->match, &edits, &notice, &world->fault) || guest_fail_with_fault(world);
    if (applied) guest_log(world, text_string(&notice));
    if (applied) guest_start_afresh(world);
    LIST_FREE(edits);
    text_free(&notice);
    return applied;
}

static bool reload(SparWorld *world, void *unused) {
    (void)unused;
    if (!match_options(world->match)->live)
        return guest_fail(world, SPAR_MISUSE, "only a world that was opened with `live` can reload");
    Changes changes = {0};
    find_settled_changes(world, &changes);
    bool is_known = changes.files.all.count > 0 && changes.hash == world->runaway_edits;
    bool applied = !is_known && (changes.files.all.count == 0 || apply_changes(world, &changes.files));
    if (is_known) world->error = world->runaway_error;
    if (!applied && (world->error.kind == SPAR_TIME_LIMIT || world->error.kind == SPAR_MEMORY_LIMIT)) {
        world->runaway_edits = changes.hash;
        world->runaway_error = world->error;
    }
    sources_free(&changes.files);
    return applied;
}

bool spar_reload(SparWorld *world, SparError *error) {
    return guest_report(world, guest_do(world, reload, NULL), error);
}
