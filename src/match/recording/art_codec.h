// The looks and images in a recording. Each is written once, before the first frame that shows it.
#pragma once

#include "match/frame/frame.h"
#include "match/recording/chunks.h"

typedef LIST(uint32_t) ArtKeys;

// Adds a chunk for each that the frame shows and `written` lacks. What never shows stays out of the file.
void codec_put_art(Text *out, const Frame *frame, ArtKeys *written);
// Reads those among the chunks from `first` on. A fight can be watched without one that is damaged.
void codec_read_art(FILE *file, const Chunks *chunks, int first, Artworks *artworks);
