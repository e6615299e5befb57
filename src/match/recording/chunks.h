// A recording as a file: a first line, and then chunks that are only ever added.
// See docs/reference/formats/recordings.md.
#pragma once

#include <stdio.h>

#include "base/fault.h"
#include "base/list.h"

enum { RECORDING_FORMAT = 1 };
enum { CHUNK_MEGABYTES = 256 }; // of the largest chunk, packed or not

typedef struct {
    char kind[5];
    uint32_t first, count; // what they mean depends on the kind
    uint32_t packed_size, size, checksum;
    int64_t offset; // of its packed bytes
} Chunk;

typedef LIST(Chunk) Chunks;

void chunks_put_first_line(Text *out);
void chunks_put(Text *out, const char *kind, uint32_t first, uint32_t count, const Text *content);

// Lists them up to the first that is not whole, and says in `whole` whether that is the end of the file.
// Fails if it is no recording, or of a later format.
bool chunks_list(FILE *file, const char *path, Chunks *chunks, bool *whole, Fault *fault);
// Adds those that have been written since, to a list that is not empty.
void chunks_list_more(FILE *file, Chunks *chunks, bool *whole);
bool chunks_read(FILE *file, const Chunk *chunk, Text *content);
