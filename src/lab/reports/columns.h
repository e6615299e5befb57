// Tables for a terminal. Write each row into a Text, with tabs between its cells, and then align them.
#pragma once

#include "base/text.h"

// Users' text as a cell, and the tab after it.
void columns_add_cell(Text *rows, const char *cell);
// Adds the rows to `out`, padded with spaces and followed by an empty line, and frees them.
void columns_align(Text *rows, Text *out);
