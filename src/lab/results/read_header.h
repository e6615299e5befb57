// The header of a table of results: which column holds what.
#pragma once

#include "lab/results/reader.h"

bool record_is_header(const Csv *csv, const Record *record);
// Finds what each column holds.
bool reader_take_header(Reader *reader);
