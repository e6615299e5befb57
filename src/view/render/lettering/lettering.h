// Text as the system sets it, which finds a font for each script, joins letters and orders right-to-left
// words. Pango does that on Linux, GDI on Windows, and the browser in a page (src/viewer/browser.js). A line
// is valid UTF-8, and as a whole runs from left to right. Sizes are in pixels.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// 0 in a build that has no lettering.
int lettering_measure(const char *line, int size, bool is_bold);
// Fills in `coverage`, which has `width` by `height` zeros.
void lettering_draw(const char *line, int size, bool is_bold, int baseline, uint8_t *coverage, int width,
                    int height);
