// The bytes of every script and map that a run has looked at, and of every edit to them. A file is read from
// disk once, so that simulating again sees just what the first time saw. A missing file is remembered too.
#pragma once

#include "base/lookup.h"
#include "map/map.h"
#include "script/sources/artwork.h"

// A file that has been missing or empty for this long is not just being saved.
static const double SOURCES_GRACE_SECONDS = 0.3;

typedef struct {
    char *path;
    int revision; // the edit that brought it; 0 if it was read from disk
    int error;    // an errno value if it could not be read
    int namesake; // the last one before it whose path has the same hash, or -1
    bool recorded;
    Text bytes;
    Text compiled;   // Lua's compiled form, kept to start further runs quickly
    Text remarks;    // what an error in this file should add, a line each
    ImageInfo image; // of a PNG, once it is among the artworks
    bool asked;      // set by each read, for whoever clears it to learn what one run needs
} Source;

// NULL if there is no such file.
const Text *source_bytes(const Source *source);
// Whether it has just these bytes, or for NULL, is missing.
bool source_holds(const Source *source, const Text *bytes);
// Whether it starts with the seal of the Blender add-on, which src/blender/spar_clips/module.py writes.
bool source_is_exported(const Source *source);

// A map, kept for as long as all that it was made from: a keyframe may still stand on it.
typedef struct {
    Map *map;
    StringList walls;
    Name level;
    LIST(const Source *) inputs; // its own file first, then its tilesets and templates
} BuiltMap;

void built_map_free(BuiltMap *built);

// A map that a script has given as text.
typedef struct {
    Map *map;
    char *text;
} TypedMap;

// All zeros is an empty store.
typedef struct {
    LIST(Source *) all;
    Lookup last_by_path; // by its hash
    LIST(BuiltMap) maps;
    LIST(TypedMap) typed_maps;
    Artworks artworks;
    Text notes;       // what the user should know about the files, though it is no fault; a line each
    int told;         // how many bytes of that have been passed on
    int revision;     // the edits up to this one are in force
    bool sealed;      // the disk is out of bounds: a file that is not here is missing
    bool tries_again; // to read a file that gave EIO; only for a fight that is never simulated again
    // In place of the disk; may be NULL. It returns 0 or an errno value.
    int (*fetch)(void *context, const char *path, Text *out);
    bool (*list)(void *context, const char *folder, StringList *paths); // likewise, for sources_list
    void (*on_read)(void *context, const Source *source);
    void *context;
} Sources;

// The file as of the revision in force.
Source *sources_read(Sources *sources, const char *path);
// A script or map as it is on disk now. Returns 0 or an errno value.
int sources_read_disk(const char *path, Text *out);
// Adds the paths of what is in a folder, which is empty or ends with a slash. False if there is no telling.
bool sources_list(const Sources *sources, const char *folder, StringList *paths);
void sources_list_disk(const char *folder, StringList *paths);
// Whether that errno value means that there is no such file.
bool sources_mean_missing(int error);
// Whether there is such a file, even if it cannot be read.
bool sources_has(Sources *sources, const char *path);
// The opposite, without taking the file into the store, and so into a recording.
bool sources_lack(const Sources *sources, const char *path);
// As sources_read, but NULL if it would take a look at the disk.
Source *sources_find(const Sources *sources, const char *path);
// Without `bytes`, the file is missing from that revision on.
Source *sources_add_edit(Sources *sources, const char *path, const Text *bytes, int revision);
// Moves the later revisions on, or back, which makes room for one that may not stay.
void sources_renumber_after(Sources *sources, int revision, int by);
// Forgets all but the first `count` sources.
void sources_truncate(Sources *sources, int count);
void sources_drop_edits_after(Sources *sources, int revision);
// The room taken by versions that others have replaced by `revision`, and the forgetting of them.
size_t sources_outdated_size(const Sources *sources, int revision);
void sources_drop_outdated(Sources *sources, int revision);
// The files as they stand, for another thread. `to` starts empty.
void sources_copy(Sources *to, const Sources *from);
void sources_free(Sources *sources);

// Copies the line that the fault names into it, if the store has that file.
void sources_quote(const Sources *sources, Fault *fault);
// The notes that have come since the last call.
const char *sources_untold(Sources *sources);
