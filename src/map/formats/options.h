// What the reader of a map may need besides its bytes.
#pragma once

#include "base/text.h"

// All zeros serves for a map that names no other file.
typedef struct {
    const StringList *walls; // further layers of a Tiled map that are walls
    // The bytes of a tileset or a template, which must outlast the reading; or NULL, and why.
    const Text *(*fetch)(void *context, const char *path, const char **cause);
    void *context;
} MapOptions;
