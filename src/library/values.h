// The game's values as the core takes them, and the core's as the game is given them.
#pragma once

#include "library/guest.h"

// `given` may be NULL. A table lasts until the next is taken. An agent that has gone is an error, unless it
// is inside a table.
bool values_take(SparWorld *world, const SparValue *given, Value *value);
// Adds it, with any entries, as a table holds it.
bool values_put(SparWorld *world, const SparValue *given, Text *out);
// It leaves a table's entries until the game asks for them.
SparValue values_give(SparWorld *world, const Value *value);
// With all of its entries. They last until the next table is given.
SparValue values_give_table(SparWorld *world, const Value *table);
// Whether values_give gave that table.
bool values_is_unopened(const SparValue *table);
const SparEntry *values_entries(const SparValue *table, int *count);
