// What a fight is shown with, though it changes nothing in it: looks and images. Each is known by a key that
// follows from its bytes, so a frame names it in one number, and a recording holds it once.
#pragma once

#include "base/text.h"

enum { IMAGE_SIDE_MOST = 8192 }; // pixels

typedef struct {
    uint32_t key; // never 0
    Text bytes;   // a PNG file, or a look as docs/reference/formats/recordings.md describes it
} Artwork;

// It only grows, since a keyframe may still show any of them. All zeros is empty.
typedef LIST(Artwork) Artworks;

// Returns its key.
uint32_t artworks_add(Artworks *artworks, const char *bytes, size_t length);
// NULL if there is none with that key.
const Text *artworks_find(const Artworks *artworks, uint32_t key);
void artworks_free(Artworks *artworks);

typedef struct {
    uint32_t key;
    int width, height;
} ImageInfo;

// Adds a PNG file without its metadata, which may name its author and folders. Returns NULL, or what is
// wrong.
const char *artworks_add_image(Artworks *artworks, const Text *file, ImageInfo *info);
