// Stores a frame as its differences from the one before. See docs/reference/formats/recordings.md.
#pragma once

#include "base/wire.h"
#include "match/recording/frame_tables.h"

enum { CODEC_COLUMNS = 64 }; // at most, in a table
enum { CODEC_TABLES = 64 };  // at most, in a frame

// The tables and columns of a recording, each matched with this version's of the same name, or with NULL.
typedef struct {
    int count;
    struct StoredTable {
        const FrameTable *table;
        int count;
        const FrameColumn *columns[CODEC_COLUMNS];
        bool is_text[CODEC_COLUMNS];
    } tables[CODEC_TABLES];
} Layout;

void codec_put_layout(Text *out);
bool codec_read_layout(Wire *wire, Layout *layout);

// Back to all zeros, from which the first frame of a chunk differs.
void codec_clear(Frame *frame);
void codec_put_frame(Text *out, const Frame *before, const Frame *frame);
// Turns the frame before into this one. On failure the frame is good only for clearing or freeing.
bool codec_read_frame(Wire *wire, const Layout *layout, Frame *frame);
