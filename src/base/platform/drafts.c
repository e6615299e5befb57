#include "base/platform/system.h"

#include <errno.h>
#include <string.h>

#include "base/platform/unfinished.h"

// Renaming over a device, a pipe or a link would replace it, and not write to it.
Draft draft_begin(const char *path) {
    Draft draft = {0};
    if (path_is_stream(path) || !system_follow_link(path, &draft.target)) {
        draft.file = file_open(path, "wb");
        draft.error = draft.file ? 0 : errno;
        return draft;
    }
    text_format(&draft.path, "%s.%ld.tmp", draft.target.bytes, system_process_id());
    unfinished_add(draft.path.bytes);
    draft.error = system_open_draft(&draft);
    return draft;
}

void draft_add(Draft *draft, const void *bytes, size_t length) {
    if (!draft->error && fwrite(bytes, 1, length, draft->file) != length) draft->error = errno;
}

// Returns 0 or an errno value.
static int end(Draft *draft, bool replaces) {
    if (draft->file && fclose(draft->file) != 0 && !draft->error) draft->error = errno;
    if (draft->file && draft->target.length > 0) {
        if (!draft->error && replaces)
            draft->error = system_replace_file(draft->path.bytes, draft->target.bytes);
        if (draft->error || !replaces) file_remove(draft->path.bytes);
    }
    unfinished_forget(text_string(&draft->path));
    text_free(&draft->path);
    text_free(&draft->target);
    draft->file = NULL;
    return draft->error;
}

bool draft_finish(Draft *draft, const char *path, Fault *fault) {
    int error = end(draft, true);
    return !error || fault_set(fault, path, 0, "cannot write: %s", file_explain(error));
}

int draft_drop(Draft *draft) {
    return end(draft, false);
}

bool file_write(const char *path, const void *bytes, size_t length, Fault *fault) {
    Draft draft = draft_begin(path);
    draft_add(&draft, bytes, length);
    return draft_finish(&draft, path, fault);
}

bool file_can_be_written(const char *path, Fault *fault) {
    if (path_info(path).kind == PATH_FOLDER)
        return fault_set(fault, path, 0, "cannot write: %s", strerror(EISDIR));
    if (path_is_stream(path)) return true;
    Draft draft = draft_begin(path);
    if (draft.error) return draft_finish(&draft, path, fault);
    draft_drop(&draft);
    return true;
}
