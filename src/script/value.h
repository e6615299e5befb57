// A Lua value, as it passes between a game and its scripts.
#pragma once

#include "base/wire.h"

typedef enum { VALUE_NONE, VALUE_FLAG, VALUE_NUMBER, VALUE_TEXT, VALUE_AGENT, VALUE_TABLE } ValueKind;

enum { VALUE_DEPTH_LIMIT = 32, VALUE_ENTRY_LIMIT = 1000000 };

// A table's text is its entries as value_put writes them: a key and a value for each, and a key of VALUE_NONE
// at the end. An inner table's entries follow it in the same way.
typedef struct {
    ValueKind kind;
    double number; // a flag's is 0 or 1
    uint32_t agent;
    const char *text; // may be NULL, and may hold NUL bytes
    size_t length;
} Value;

// Neither covers the entries of a table.
void value_put(Text *out, Value value);
Value value_read(Wire *wire);

static inline Wire value_entries(const Value *table) {
    return wire_over_bytes(table->text ? table->text : "", table->length);
}

static inline Value value_table(const Text *entries) {
    return (Value){.kind = VALUE_TABLE, .text = text_string(entries), .length = (size_t)entries->length};
}
