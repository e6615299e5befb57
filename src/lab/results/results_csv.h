// Results as the CSV that docs/reference/formats/sweep.md describes.
#pragma once

#include "lab/results/results.h"

// `order` is from words_order on the results' titles.
void results_write_row(const Results *results, const IntList *order, const Row *row, Text *out);
void results_write(const Results *results, Text *out);

// Adds the rows in `bytes`, which may be anything; `path` is only for messages. What it passes over gets a
// line in `notes`. After a failure the results are good only for freeing.
bool results_read(Results *results, const char *path, const Text *bytes, StringList *notes, Fault *fault);
bool results_read_file(Results *results, const char *path, StringList *notes, Fault *fault);
