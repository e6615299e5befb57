// Finds where a field of a definition is written in its Lua file, and writes another number there.
#pragma once

#include "base/list.h"
#include "base/text.h"

typedef enum {
    FIELD_WRITTEN,  // as a plain number
    FIELD_ABSENT,   // it is a default or inherited, and can be added
    FIELD_COMPUTED, // by an expression, or the whole definition by a function
} FieldKind;

// `line` is that of the constructor's call. `path` is dotted, and may hold places in lists: "anchors.gaps.1".
typedef struct {
    int line;
    const char *name, *path;
    int skipped; // how many tables of that name to pass over, where the line has several
} FieldAddress;

// `line` gets that of the number, of the expression, or of the table that lacks it.
FieldKind field_find(const Text *source, FieldAddress address, int *line);
// Adds to `out` the source with that one number changed or added, and every other byte as it was. Returns
// false, and adds nothing, if the field is computed or the result would not read back.
bool field_rewrite(const Text *source, FieldAddress address, double value, Text *out);
// The same for one whole entry of the list that the file returns, counted from 1. With 0 for `place` it is
// added on a line of its own, and an empty `entry` removes it. Every comment is kept.
bool entry_rewrite(const Text *source, int place, const char *entry, Text *out);

// A number that stands alone as a value or an argument, with its sign.
typedef struct {
    int start, end; // byte offsets
} Literal;
typedef LIST(Literal) Literals;

// Adds those that have this value, from `line` on.
void literals_find(const Text *source, int line, double value, Literals *found);
// Adds to `out` the source with `value` in place of each.
void literals_rewrite(const Text *source, const Literal *literals, int count, double value, Text *out);

// For an error: the line of a field of any kind, or failing that of the table round it, in the first table
// that opens on `line`, or with 0 in the one that the file returns. Keys in `path` follow a dot or a comma.
int field_line(const Text *source, int line, const char *path);
// The first line on which brackets and blocks are nested deepest.
int deepest_line(const Text *source);
// Whether anything is assigned, other than in declaring a local or in a table's constructor. It errs towards
// yes. With a `first` above 0, it looks at the function that starts on that line, as far as line `last`.
bool may_assign(const Text *source, int first, int last);
// Adds each name that the source gives to `require` as a plain string.
void required_names(const Text *source, StringList *names);
