// The numbers and strings that recordings and saves are made of. See docs/reference/formats/recordings.md.
#pragma once

#include "base/text.h"

// Reading past the end, or anything malformed, sets `failed` and gives zeros from then on.
typedef struct {
    const uint8_t *at, *end;
    bool failed;
} Wire;

void wire_put_count(Text *out, uint64_t count);
void wire_put_signed(Text *out, int64_t value);
// Bit for bit.
void wire_put_double(Text *out, double value);
void wire_put_bytes(Text *out, const void *bytes, size_t length);
void wire_put_string(Text *out, const char *string);

Wire wire_over(const Text *bytes);
Wire wire_over_bytes(const void *bytes, size_t length);
uint64_t wire_count(Wire *wire);
// It fails above `most`.
int wire_count_to(Wire *wire, int most);
int64_t wire_signed(Wire *wire);
double wire_any_double(Wire *wire);
// It fails unless the number lies within `most` of 0.
double wire_double(Wire *wire, double most);
// A reader of just those bytes.
Wire wire_bytes(Wire *wire);
void wire_text(Wire *wire, Text *out);
// Cut short if it does not fit.
void wire_string(Wire *wire, char *out, size_t size);

static inline size_t wire_left(const Wire *wire) {
    return (size_t)(wire->end - wire->at);
}
