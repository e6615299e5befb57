// The bytes of a save, round what the scripts make of the fight. See docs/reference/formats/saves.md.
#pragma once

#include "match/history/history.h"

enum { SAVE_FORMAT = 1 };

typedef struct {
    bool is_of_agent;
    int64_t seed;
    Ending ending;
    Name winner;
    Value data; // a text
} Save;

void save_write(const Save *save, Text *out);
// Its data points into the bytes.
bool save_read(const void *bytes, size_t length, Save *save, Fault *fault);
