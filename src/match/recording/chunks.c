#include "match/recording/chunks.h"

#include <string.h>
#include <zlib.h>

#include "base/platform.h"

static const char SIGNATURE[] = "spar recording ";

enum { HEADER_SIZE = 24 };  // bytes: the kind, then five numbers of four bytes
enum { CHECKED_SIZE = 20 }; // bytes of the header before its checksum
enum { GAIN_MOST = 1032 };  // times, by which deflate can shrink anything

void chunks_put_first_line(Text *out) {
    text_format(out, "%s%d\n", SIGNATURE, RECORDING_FORMAT);
}

static void put_word(uint8_t *bytes, uint32_t word) {
    for (unsigned i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(word >> (8 * i));
}

static uint32_t word_at(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8U | (uint32_t)bytes[2] << 16U | (uint32_t)bytes[3] << 24U;
}

static uint32_t checksum_of(const uint8_t *header, const uint8_t *packed, size_t size) {
    return (uint32_t)crc32(crc32(0, header, CHECKED_SIZE), packed, (uInt)size);
}

void chunks_put(Text *out, const char *kind, uint32_t first, uint32_t count, const Text *content) {
    uLongf size = compressBound((uLong)content->length);
    uint8_t *bytes = memory_new(HEADER_SIZE + size);
    if (compress2(bytes + HEADER_SIZE, &size, (const Bytef *)text_string(content), (uLong)content->length,
                  3) != Z_OK)
        memory_run_out();
    memcpy(bytes, kind, 4);
    put_word(bytes + 4, first);
    put_word(bytes + 8, count);
    put_word(bytes + 12, (uint32_t)size);
    put_word(bytes + 16, (uint32_t)content->length);
    put_word(bytes + CHECKED_SIZE, checksum_of(bytes, bytes + HEADER_SIZE, size));
    text_add_bytes(out, bytes, HEADER_SIZE + size);
    memory_free(bytes);
}

// NULL if the file ends first.
static uint8_t *read_packed(FILE *file, const Chunk *chunk) {
    uint8_t *packed = memory_new((size_t)chunk->packed_size + 1);
    if (file_seek(file, chunk->offset, SEEK_SET) == 0 &&
        fread(packed, 1, chunk->packed_size, file) == chunk->packed_size)
        return packed;
    memory_free(packed);
    return NULL;
}

static bool read_next(FILE *file, int64_t file_size, Chunk *chunk) {
    uint8_t header[HEADER_SIZE];
    if (fread(header, 1, sizeof header, file) != sizeof header) return false;
    *chunk = (Chunk){.first = word_at(header + 4),
                     .count = word_at(header + 8),
                     .packed_size = word_at(header + 12),
                     .size = word_at(header + 16),
                     .checksum = word_at(header + CHECKED_SIZE),
                     .offset = file_place(file)};
    memcpy(chunk->kind, header, 4);
    bool is_plausible =
        chunk->packed_size <= file_size - chunk->offset && chunk->size <= (uint32_t)CHUNK_MEGABYTES << 20U &&
        chunk->packed_size <= compressBound(chunk->size) && chunk->size / GAIN_MOST <= chunk->packed_size;
    uint8_t *packed = is_plausible ? read_packed(file, chunk) : NULL;
    bool is_whole = packed && checksum_of(header, packed, chunk->packed_size) == chunk->checksum;
    memory_free(packed);
    return is_whole;
}

static bool check_first_line(FILE *file, const char *path, Fault *fault) {
    char line[32] = "", *end = NULL;
    if (!fgets(line, sizeof line, file) || !string_starts_with(line, SIGNATURE))
        return fault_set(fault, path, 0,
                         "this is not a recording; spar run and spar play make one with --record");
    long format = strtol(line + strlen(SIGNATURE), &end, 10);
    if (*end != '\n' || format < 1)
        return fault_set(fault, path, 0,
                         "the recording is damaged; was it copied as text, with new line endings?");
    return format <= RECORDING_FORMAT ||
           fault_set(fault, path, 0,
                     "the recording has format %ld, and this spar reads up to %d; it needs a newer spar",
                     format, RECORDING_FORMAT);
}

static int64_t size_of(FILE *file) {
    return file_seek(file, 0, SEEK_END) == 0 ? file_place(file) : -1;
}

// Returns whether they reach the end of the file.
static bool list_from(FILE *file, int64_t start, Chunks *chunks) {
    int64_t size = size_of(file), end = start;
    if (file_seek(file, start, SEEK_SET) != 0) return false;
    for (Chunk chunk; read_next(file, size, &chunk); end = file_place(file))
        LIST_PUSH(*chunks, chunk);
    return end == size;
}

bool chunks_list(FILE *file, const char *path, Chunks *chunks, bool *whole, Fault *fault) {
    if (size_of(file) < 0 || file_seek(file, 0, SEEK_SET) != 0)
        return fault_set(fault, path, 0, "it is not an ordinary file");
    if (!check_first_line(file, path, fault)) return false;
    *whole = list_from(file, file_place(file), chunks);
    return true;
}

void chunks_list_more(FILE *file, Chunks *chunks, bool *whole) {
    *whole = list_from(file, LIST_LAST(*chunks).offset + LIST_LAST(*chunks).packed_size, chunks);
}

bool chunks_read(FILE *file, const Chunk *chunk, Text *content) {
    uint8_t *packed = read_packed(file, chunk);
    uLongf size = chunk->size;
    text_free(content);
    *content = (Text){memory_new(size + 1), (int)size, (int)size + 1};
    bool read = packed && uncompress((Bytef *)content->bytes, &size, packed, chunk->packed_size) == Z_OK &&
                size == chunk->size;
    memory_free(packed);
    return read;
}
