// What the scripts had to say during one tick.
#pragma once

#include "base/list.h"
#include "base/text.h"
#include "script/options.h"

typedef struct {
    NoteKind kind;
    uint32_t agent; // 0 for nobody
    int start;      // in `text`, of its JSON, which has a NUL after it
} Note;

// All zeros is empty.
typedef struct {
    LIST(Note) all;
    Text text;
} Notes;

static inline void notes_add(Notes *notes, NoteKind kind, uint32_t agent, const char *json, size_t length) {
    LIST_PUSH(notes->all, (Note){kind, agent, notes->text.length});
    text_add_bytes(&notes->text, json, length);
    text_add_bytes(&notes->text, "", 1);
}

static inline const char *notes_json(const Notes *notes, int index) {
    return notes->text.bytes + notes->all.items[index].start;
}

static inline void notes_clear(Notes *notes) {
    notes->all.count = 0;
    text_clear(&notes->text);
}

static inline void notes_free(Notes *notes) {
    LIST_FREE(notes->all);
    text_free(&notes->text);
}
