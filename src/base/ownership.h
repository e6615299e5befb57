// Which files an output may replace: an empty one, or one of its own kind, as told by what it holds.
#pragma once

#include "base/fault.h"

typedef enum {
    OUTPUT_RECORDING,
    OUTPUT_EVENTS,
    OUTPUT_EXPORT,
    OUTPUT_JUNIT,
    OUTPUT_RESULTS,
    OUTPUT_REPORT,
    OUTPUT_FIGHT_PAGE,
    OUTPUT_SCREENSHOT,
    OUTPUT_GIF,
    OUTPUT_TESTS,
    OUTPUT_SHEET,
} OutputKind;

// Whether writing there would lose anything at all.
bool ownership_has_content(const char *path);
// A refusal's message starts with "would replace", and says what to do.
bool ownership_check(const char *path, OutputKind kind, Fault *fault);

// What anyone might make or edit, such as a picture, ends with a seal: a checksum of all that comes before.
// All zeros is the seal of nothing.
typedef struct {
    uint32_t sum;
} Seal;

void seal_take_in(Seal *seal, const void *bytes, size_t length);
// Their length depends only on the kind.
void seal_add_words(Seal seal, OutputKind kind, Text *out);
// Ends a whole text with its seal as a comment, if its kind has one.
void seal_text(OutputKind kind, Text *text);
