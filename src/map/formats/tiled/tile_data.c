#include "map/formats/tiled/tile_data.h"

#include <string.h>

#include "base/vec.h"

#define ZLIB_CONST
#include <zlib.h>
#ifdef SPAR_HAS_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

typedef struct {
    const Element *holder;
    uint32_t *tiles;
    int count;
    Fault *fault;
} Decoding;

static bool refuse(const Decoding *decoding, const char *cause) {
    return fault_set(decoding->fault, decoding->holder->file, decoding->holder->line, "%s", cause);
}

// Anything above the size stands for too many.
static bool check_size(const Decoding *decoding, size_t bytes) {
    size_t size = (size_t)decoding->count * sizeof *decoding->tiles;
    const Element *holder = decoding->holder;
    if (bytes > size)
        return fault_set(decoding->fault, holder->file, holder->line,
                         "the layer's data holds more than the %d tiles of its size", decoding->count);
    return bytes == size || fault_set(decoding->fault, holder->file, holder->line,
                                      "the layer's data ends after %zu of %d tiles",
                                      bytes / sizeof *decoding->tiles, decoding->count);
}

static bool is_space(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

static const char *after_spaces(const char *at) {
    while (is_space(*at))
        at++;
    return at;
}

static bool decode_csv(const Decoding *decoding) {
    size_t found = 0;
    for (const char *at = after_spaces(text_string(&decoding->holder->text)); *at; found++) {
        if (found == (size_t)decoding->count) return check_size(decoding, SIZE_MAX);
        const char *start = at;
        uint64_t number = 0;
        for (; *at >= '0' && *at <= '9' && number <= UINT32_MAX; at++)
            number = number * 10 + (uint64_t)(*at - '0');
        if (at == start || number > UINT32_MAX || (*at && *at != ',' && !is_space(*at)))
            return fault_set(decoding->fault, decoding->holder->file, decoding->holder->line,
                             "tile %zu of the layer is '%.*s', which is not a tile's number", found + 1,
                             int_min((int)strcspn(start, ",\r\n"), 20), start);
        decoding->tiles[found] = (uint32_t)number;
        at = after_spaces(at);
        if (*at == ',') at = after_spaces(at + 1);
    }
    return check_size(decoding, found * sizeof *decoding->tiles);
}

static int base64_digit(char c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

typedef LIST(uint8_t) Bytes;

static bool decode_base64(const Text *text, Bytes *bytes) {
    LIST_RESERVE(*bytes, text->length + 1);
    uint32_t held = 0;
    int bits = 0;
    for (const char *at = text_string(text); *at; at++) {
        if (is_space(*at) || *at == '=') continue;
        int digit = base64_digit(*at);
        if (digit < 0) return false;
        held = held << 6 | (uint32_t)digit;
        bits += 6;
        if (bits < 8) continue;
        bits -= 8;
        bytes->items[bytes->count++] = (uint8_t)(held >> bits);
    }
    return true;
}

// Both of these write straight into the tiles, so no file unpacks to more than its layers' size.
static bool unpack_zlib(const Decoding *decoding, const Bytes *packed) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.next_in = packed->items,
                       .avail_in = (uInt)packed->count,
                       .next_out = (Bytef *)decoding->tiles,
                       .avail_out = (uInt)decoding->count * (uInt)sizeof *decoding->tiles};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) memory_run_out();
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END) return check_size(decoding, stream.total_out);
    if (status == Z_BUF_ERROR && stream.avail_in > 0) return check_size(decoding, SIZE_MAX);
    return refuse(decoding, "the layer's compressed data is damaged or cut short");
}

static bool unpack_zstd(const Decoding *decoding, const Bytes *packed) {
#ifdef SPAR_HAS_ZSTD
    size_t size = ZSTD_decompress(decoding->tiles, (size_t)decoding->count * sizeof *decoding->tiles,
                                  packed->items, (size_t)packed->count);
    if (!ZSTD_isError(size)) return check_size(decoding, size);
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return check_size(decoding, SIZE_MAX);
    return refuse(decoding, "the layer's compressed data is damaged or cut short");
#else
    (void)packed;
    return refuse(decoding, "this spar was built without zstd, which this layer is compressed with; install "
                            "libzstd-dev and build it again, or save the map with another layer format");
#endif
}

static bool unpack(const Decoding *decoding, const char *compression, const Bytes *packed) {
    if (!compression || !*compression) {
        if (!check_size(decoding, (size_t)packed->count)) return false;
        memcpy(decoding->tiles, packed->items, (size_t)packed->count);
        return true;
    }
    if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0)
        return unpack_zlib(decoding, packed);
    if (strcmp(compression, "zstd") == 0) return unpack_zstd(decoding, packed);
    return fault_set(decoding->fault, decoding->holder->file, decoding->holder->line,
                     "the compression '%.40s' is unknown; Tiled writes zlib, gzip or zstd", compression);
}

static void from_little_endian(uint32_t *tiles, int count) {
    for (int i = 0; i < count; i++) {
        const uint8_t *bytes = (const uint8_t *)&tiles[i];
        tiles[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    }
}

bool tile_data_decode(const Element *data, const Element *holder, uint32_t *tiles, int count, Fault *fault) {
    Decoding decoding = {holder, tiles, count, fault};
    const char *encoding = element_attribute(data, "encoding");
    if (!encoding || !*encoding || strcmp(encoding, "csv") == 0) return decode_csv(&decoding);
    if (strcmp(encoding, "base64") != 0)
        return fault_set(fault, data->file, data->line,
                         "the encoding '%.40s' is unknown; Tiled writes csv or base64", encoding);
    Bytes packed = {0};
    bool decoded = decode_base64(&holder->text, &packed)
                       ? unpack(&decoding, element_attribute(data, "compression"), &packed)
                       : refuse(&decoding, "the layer's data is not base64");
    LIST_FREE(packed);
    if (decoded) from_little_endian(tiles, count);
    return decoded;
}
