#include "match/save.h"

#include <string.h>
#include <zlib.h>

static const char SIGNATURE[] = "spar save ";

enum { CHECKSUM_SIZE = 4, FIRST_LINE_MOST = 24 }; // bytes

static void put_checksum(const void *bytes, size_t length, uint8_t *out) {
    uLong checksum = crc32(0, bytes, (uInt)length);
    for (unsigned i = 0; i < CHECKSUM_SIZE; i++)
        out[i] = (uint8_t)(checksum >> (8 * i));
}

void save_write(const Save *save, Text *out) {
    text_clear(out);
    text_format(out, "%s%d\n", SIGNATURE, SAVE_FORMAT);
    wire_put_string(out, SPAR_VERSION);
    wire_put_count(out, save->is_of_agent);
    wire_put_signed(out, save->seed);
    wire_put_count(out, save->ending);
    wire_put_string(out, save->winner.text);
    wire_put_bytes(out, save->data.text, save->data.length);
    uint8_t checksum[CHECKSUM_SIZE];
    put_checksum(out->bytes, (size_t)out->length, checksum);
    text_add_bytes(out, checksum, sizeof checksum);
}

static bool refuse_damaged(Fault *fault) {
    return fault_set(fault, "", 0,
                     "the save is damaged or cut off; was it written or read as text, and not as bytes?");
}

// Returns its length, or 0.
static size_t read_first_line(const void *bytes, size_t length, Fault *fault) {
    char line[FIRST_LINE_MOST + 1] = "", *end = NULL;
    memcpy(line, bytes, length < FIRST_LINE_MOST ? length : FIRST_LINE_MOST);
    if (!string_starts_with(line, SIGNATURE))
        return fault_set(fault, "", 0, "these bytes are not a save of spar's");
    long format = strtol(line + strlen(SIGNATURE), &end, 10);
    if (*end != '\n' || format < 1) return refuse_damaged(fault);
    if (format <= SAVE_FORMAT) return (size_t)(end + 1 - line);
    return fault_set(fault, "", 0,
                     "the save has format %ld, and this spar reads up to %d; it needs a newer spar", format,
                     SAVE_FORMAT);
}

bool save_read(const void *bytes, size_t length, Save *save, Fault *fault) {
    size_t start = read_first_line(bytes, length, fault);
    if (start == 0) return false;
    if (length < start + CHECKSUM_SIZE || length > INT32_MAX) return refuse_damaged(fault);
    const uint8_t *end = (const uint8_t *)bytes + length - CHECKSUM_SIZE;
    uint8_t checksum[CHECKSUM_SIZE];
    put_checksum(bytes, length - CHECKSUM_SIZE, checksum);
    Wire wire = {(const uint8_t *)bytes + start, end, memcmp(checksum, end, CHECKSUM_SIZE) != 0};
    wire_bytes(&wire);
    save->is_of_agent = wire_count_to(&wire, 1);
    save->seed = wire_signed(&wire);
    save->ending = (Ending)wire_count_to(&wire, ENDING_TIME);
    wire_string(&wire, save->winner.text, sizeof save->winner.text);
    Wire data = wire_bytes(&wire);
    save->data = (Value){.kind = VALUE_TEXT, .text = (const char *)data.at, .length = wire_left(&data)};
    return !wire.failed || refuse_damaged(fault);
}
