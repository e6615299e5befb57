#include "script/sources/artwork.h"

#include <string.h>
#include <zlib.h>

static const char SIGNATURE[] = "\x89PNG\r\n\x1a\n";
enum { SIGNATURE_BYTES = sizeof SIGNATURE - 1 };
enum { CHUNK_FRAME = 12 };  // bytes: its length and type before the content, and a checksum after
enum { HEADER_BYTES = 13 }; // of the content of the first chunk

static uint32_t checksum(const char *bytes, size_t length) {
    return (uint32_t)crc32(0, (const Bytef *)bytes, (uInt)length);
}

// A PNG's own checksums would cancel a CRC of the whole file.
static uint32_t key_of(const char *bytes, size_t length) {
    uint32_t key = 2166136261U;
    for (size_t i = 0; i < length; i++)
        key = (key ^ (unsigned char)bytes[i]) * 16777619U;
    return key ? key : 1;
}

uint32_t artworks_add(Artworks *artworks, const char *bytes, size_t length) {
    Artwork artwork = {.key = key_of(bytes, length)};
    if (artworks_find(artworks, artwork.key)) return artwork.key;
    text_add_bytes(&artwork.bytes, bytes, length);
    LIST_PUSH(*artworks, artwork);
    return artwork.key;
}

const Text *artworks_find(const Artworks *artworks, uint32_t key) {
    for (int i = 0; artworks && i < artworks->count; i++)
        if (artworks->items[i].key == key) return &artworks->items[i].bytes;
    return NULL;
}

void artworks_free(Artworks *artworks) {
    for (int i = 0; i < artworks->count; i++)
        text_free(&artworks->items[i].bytes);
    LIST_FREE(*artworks);
}

static uint32_t word_at(const char *bytes) {
    uint32_t word = 0;
    for (int i = 0; i < 4; i++)
        word = word << 8U | (unsigned char)bytes[i];
    return word;
}

static bool gives_pixels(const char *type) {
    for (const char *kept = "IHDRPLTEtRNSgAMAsRGBIDATIEND"; *kept; kept += 4)
        if (memcmp(type, kept, 4) == 0) return true;
    return false;
}

static const char *copy_pixels(const Text *file, Text *out) {
    text_add(out, SIGNATURE);
    for (size_t at = SIGNATURE_BYTES, size = 0;; at += size + CHUNK_FRAME) {
        const char *chunk = file->bytes + at;
        size_t left = (size_t)file->length - at;
        if (left < CHUNK_FRAME || (size = word_at(chunk)) > left - CHUNK_FRAME) return "the PNG is cut off";
        if (!gives_pixels(chunk + 4)) continue;
        if (checksum(chunk + 4, size + 4) != word_at(chunk + size + 8)) return "the PNG is damaged";
        text_add_bytes(out, chunk, size + CHUNK_FRAME);
        if (memcmp(chunk + 4, "IEND", 4) == 0) return NULL;
    }
}

static const char *measure(const Text *png, ImageInfo *info) {
    const char *header = png->bytes + SIGNATURE_BYTES;
    if (memcmp(header + 4, "IHDR", 4) != 0 || word_at(header) != HEADER_BYTES) return "the PNG is damaged";
    uint32_t width = word_at(header + 8), height = word_at(header + 12);
    if (width == 0 || height == 0) return "the PNG is damaged";
    if (width > IMAGE_SIDE_MOST || height > IMAGE_SIDE_MOST) return "it is more than 8192 pixels across";
    *info = (ImageInfo){.width = (int)width, .height = (int)height};
    return NULL;
}

const char *artworks_add_image(Artworks *artworks, const Text *file, ImageInfo *info) {
    const char *bytes = text_string(file);
    if (string_starts_with(bytes, "\xff\xd8\xff")) return "it is a JPEG; export it as a PNG";
    if (string_starts_with(bytes, "version https://git-lfs"))
        return "it is a Git LFS pointer; run git lfs pull";
    if (!string_starts_with(bytes, SIGNATURE)) return "it is not a PNG file";
    Text png = {0};
    const char *objection = copy_pixels(file, &png);
    if (!objection) objection = measure(&png, info);
    if (!objection) info->key = artworks_add(artworks, png.bytes, (size_t)png.length);
    text_free(&png);
    return objection;
}
