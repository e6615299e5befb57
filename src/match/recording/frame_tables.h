// A frame described as tables with named columns, which is how recordings store it. A name, once released,
// keeps its meaning: that is what lets every later version show an old recording.
#pragma once

#include "match/frame/frame.h"

typedef enum {
    COLUMN_INT,
    COLUMN_ID,    // uint32_t
    COLUMN_LONG,  // int64_t
    COLUMN_SHORT, // uint16_t
    COLUMN_FLAG,
    COLUMN_REAL, // stored in ten-thousandths
    COLUMN_TEXT,
    COLUMN_WORD, // an enum, stored as its name
} ColumnKind;

typedef struct {
    const char *name;
    ColumnKind kind;
    size_t offset, size;
    const char *const *words; // ends with NULL
} FrameColumn;

typedef struct {
    const char *name;
    const FrameColumn *columns; // ends with an empty one
    size_t offset, row_size;
    int fixed_rows; // 0 for a LIST
    bool slides;    // rows leave at the front, as others come at the end
} FrameTable;

// Ends with an empty one.
extern const FrameTable FRAME_TABLES[];

// Whether every index in it points at something, and every size is one that the view can draw.
bool frame_is_sound(const Frame *frame);
