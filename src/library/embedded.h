// spar's own Lua and maps, which embed.cmake compiles into the library.
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; // such as "lua/robots/brute.lua"
    const unsigned char *bytes;
    size_t size;
} EmbeddedFile;

// Ends with a NULL path.
extern const EmbeddedFile EMBEDDED_FILES[];
