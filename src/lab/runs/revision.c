#include "lab/runs/revision.h"

#include <string.h>

#include "base/platform.h"

enum { FILES_AT_ONCE = 100 };

typedef struct {
    const char *object, *path;
    long size;
} Blob;

static bool refuse_revision(const char *revision, const char *cause, Fault *fault) {
    fault_set(fault, "", 0, "'%s' is no folder or PATH=VALUE, and %s", revision, cause);
    fault->in_command_line = true;
    return false;
}

static bool find_tree(const char *root, const char *revision, Text *tree, Fault *fault) {
    Text name = {0};
    text_format(&name, "%s:./", revision);
    int status = *revision == '-' ? 1
                                  : process_run((const char *[]){"git", "-C", root, "rev-parse", "--verify",
                                                                 "--quiet", name.bytes, NULL},
                                                tree);
    text_free(&name);
    if (status < 0) return refuse_revision(revision, "git, which a revision needs, is not installed", fault);
    if (status > 1) return refuse_revision(revision, "git finds no repository that it can read here", fault);
    if (status > 0 || tree->length < 2)
        return refuse_revision(revision, "no git revision that has this project", fault);
    tree->bytes[--tree->length] = '\0';
    return true;
}

// A project may share its folder with a game's art, which no fight reads.
static bool may_be_read(const char *path) {
    static const char *const ENDINGS[] = {".lua",  ".txt",  ".map",   ".tmx",          ".tsx",
                                          ".tx",   ".xml",  ".tmj",   ".tsj",          ".tj",
                                          ".json", ".ldtk", ".ldtkl", ".tiled-project"};
    bool readable = false;
    for (int i = 0; i < COUNT_OF(ENDINGS); i++)
        readable |= string_ends_with_caseless(path, ENDINGS[i]);
    return readable && !strstr(path, "../");
}

static bool is_in_searched_folder(const char *path) {
    size_t first = strcspn(path, "/");
    return (first == 3 && string_starts_with(path, "lua")) ||
           (first == 4 && string_starts_with(path, "maps"));
}

// An entry reads "MODE TYPE OBJECT SIZE\tPATH", and is cut up in place. Leaving out a link or a submodule
// would let spar's own module of that name stand in for it unnoticed.
static bool read_entry(char *entry, Blob *blob, Fault *fault) {
    char *tab = strchr(entry, '\t'), *type = strchr(entry, ' '),
         *object = type ? strchr(type + 1, ' ') : NULL;
    char *size = object ? strchr(object + 1, ' ') : NULL;
    if (!tab || !size) return fault_set(fault, "", 0, "cannot understand git's list of files");
    *size = '\0';
    *blob = (Blob){object + 1, tab + 1, strtol(size + 1, NULL, 10)};
    bool is_file = string_starts_with(entry, "100");
    if (!is_file && (is_in_searched_folder(blob->path) || string_ends_with(blob->path, ".lua")))
        return fault_set(
            fault, blob->path, 0,
            "in that revision this is a link or a submodule; check it out in a folder, and give that");
    if (!is_file || !may_be_read(blob->path) || blob->size > FILE_SIZE_LIMIT) blob->path = NULL;
    return true;
}

static bool write_blob(const char *folder, const Blob *blob, const char *bytes, Fault *fault) {
    Text path = {0};
    text_format(&path, "%s/%s", folder, blob->path);
    char *slash = strrchr(path.bytes, '/');
    *slash = '\0';
    bool written = folder_create(path.bytes, fault);
    *slash = '/';
    written = written && file_write(path.bytes, bytes, (size_t)blob->size, fault);
    text_free(&path);
    return written;
}

// `git show` prints files one after the other, just as they are stored.
static bool copy_blobs(const char *root, const Blob *blobs, int count, const char *folder, Fault *fault) {
    enum { FIXED = 4 };
    const char *arguments[FIXED + FILES_AT_ONCE + 1] = {"git", "-C", root, "show"};
    long size = 0;
    for (int i = 0; i < count; i++) {
        arguments[FIXED + i] = blobs[i].object;
        size += blobs[i].size;
    }
    Text bytes = {0};
    bool copied = count == 0 || (process_run(arguments, &bytes) == 0 && bytes.length == size) ||
                  fault_set(fault, blobs[0].path, 0, "git cannot read it");
    for (long i = 0, at = 0; copied && i < count; at += blobs[i++].size)
        copied = write_blob(folder, &blobs[i], text_string(&bytes) + at, fault);
    text_free(&bytes);
    return copied;
}

// git shows an object once however often it is named, so a twin starts a new batch.
static bool fits_batch(const Blob *batch, int count, const Blob *blob) {
    long size = blob->size;
    for (int i = 0; i < count; i++) {
        size += batch[i].size;
        if (strcmp(batch[i].object, blob->object) == 0) return false;
    }
    return count < FILES_AT_ONCE && size <= FILE_SIZE_LIMIT;
}

static bool copy_tree(const char *root, const char *tree, const char *folder, Fault *fault) {
    Text listing = {0};
    Blob batch[FILES_AT_ONCE];
    int count = 0;
    bool copied = process_run((const char *[]){"git", "-C", root, "ls-tree", "-r", "-l", "-z", "--full-tree",
                                               tree, NULL},
                              &listing) == 0 ||
                  fault_set(fault, "", 0, "git cannot list the files of that revision");
    for (int at = 0, length = 0; copied && at < listing.length; at += length + 1) {
        length = (int)strlen(listing.bytes + at);
        Blob blob = {0};
        copied = read_entry(listing.bytes + at, &blob, fault);
        if (!copied || !blob.path) continue;
        if (!fits_batch(batch, count, &blob)) {
            copied = copy_blobs(root, batch, count, folder, fault);
            count = 0;
        }
        batch[count++] = blob;
    }
    copied = copied && copy_blobs(root, batch, count, folder, fault);
    text_free(&listing);
    return copied;
}

// Its own lua/ keeps the search for a project's root from going on upwards.
static bool create_root(const char *folder, Fault *fault) {
    Text lua = {0};
    text_format(&lua, "%s/lua", folder);
    bool created = folder_create(lua.bytes, fault);
    text_free(&lua);
    return created;
}

// The files are written again each time, in case the last copy was cut short or has been edited since.
bool revision_check_out(const char *root, const char *revision, Text *folder, Fault *fault) {
    if (!folder_of_cache(folder))
        return fault_set(fault, "", 0, "set HOME or XDG_CACHE_HOME: a revision is copied there");
    Text tree = {0};
    bool copied = find_tree(root, revision, &tree, fault);
    if (copied) text_format(folder, "/spar/revisions/%.12s", tree.bytes);
    copied = copied && create_root(folder->bytes, fault) && copy_tree(root, tree.bytes, folder->bytes, fault);
    text_free(&tree);
    return copied;
}
