#include "base/wire.h"

#include <math.h>
#include <string.h>

void wire_put_count(Text *out, uint64_t count) {
    uint8_t bytes[10];
    size_t length = 0;
    for (; count >= 0x80; count >>= 7U)
        bytes[length++] = (uint8_t)(count | 0x80U);
    bytes[length++] = (uint8_t)count;
    text_add_bytes(out, bytes, length);
}

void wire_put_signed(Text *out, int64_t value) {
    wire_put_count(out, value < 0 ? ~((uint64_t)value << 1U) : (uint64_t)value << 1U);
}

void wire_put_double(Text *out, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    wire_put_count(out, bits);
}

void wire_put_bytes(Text *out, const void *bytes, size_t length) {
    wire_put_count(out, length);
    if (length > 0) text_add_bytes(out, bytes, length);
}

void wire_put_string(Text *out, const char *string) {
    wire_put_bytes(out, string, strlen(string));
}

Wire wire_over_bytes(const void *bytes, size_t length) {
    return (Wire){bytes, (const uint8_t *)bytes + length, false};
}

Wire wire_over(const Text *bytes) {
    return wire_over_bytes(text_string(bytes), (size_t)bytes->length);
}

static int fail(Wire *wire) {
    wire->failed = true;
    wire->at = wire->end;
    return 0;
}

uint64_t wire_count(Wire *wire) {
    uint64_t count = 0;
    for (unsigned shift = 0; shift < 64 && wire->at < wire->end && !wire->failed; shift += 7) {
        uint8_t byte = *wire->at++;
        count |= (uint64_t)(byte & 0x7fU) << shift;
        if (byte < 0x80) return count;
    }
    return (uint64_t)fail(wire);
}

int wire_count_to(Wire *wire, int most) {
    uint64_t count = wire_count(wire);
    return most >= 0 && count <= (uint64_t)most ? (int)count : fail(wire);
}

int64_t wire_signed(Wire *wire) {
    uint64_t folded = wire_count(wire);
    return (int64_t)(folded & 1U ? ~(folded >> 1U) : folded >> 1U);
}

double wire_any_double(Wire *wire) {
    uint64_t bits = wire_count(wire);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double wire_double(Wire *wire, double most) {
    double value = wire_any_double(wire);
    return fabs(value) <= most ? value : fail(wire);
}

Wire wire_bytes(Wire *wire) {
    uint64_t length = wire_count(wire);
    if (length > wire_left(wire)) length = (uint64_t)fail(wire);
    wire->at += length;
    return (Wire){wire->at - length, wire->at, wire->failed};
}

void wire_text(Wire *wire, Text *out) {
    Wire bytes = wire_bytes(wire);
    text_clear(out);
    text_add_bytes(out, bytes.at, wire_left(&bytes));
}

void wire_string(Wire *wire, char *out, size_t size) {
    Wire bytes = wire_bytes(wire);
    size_t length = wire_left(&bytes) < size ? wire_left(&bytes) : size - 1;
    memcpy(out, bytes.at, length);
    out[length] = '\0';
}
