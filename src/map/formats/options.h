// What the reader of a map may need besides its bytes.
#pragma once

#include "base/text.h"

// All zeros serves for a map that names no other file.
typedef struct {
    const StringList *walls; // further layers of a Tiled map that are walls
    // The bytes of a tileset or a template, which must outlast the reading; or NULL, and why.
    const Text *(*fetch)(void *context, const char *path, const char **cause);
    void *context;
    // Adds the path of the Tiled project that a map belongs to, if there is one. May be NULL.
    bool (*find_project)(void *context, const char *map, Text *path);
    const char *level; // of an LDtk project; NULL or empty for its first
} MapOptions;
