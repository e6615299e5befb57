// Text in spar's own font, which looks the same everywhere. A line that needs more than that goes to the
// system's lettering. With no font, text has a size but draws nothing.
#pragma once

#include <stdbool.h>

#include "view/render/canvas.h"

typedef enum { FONT_PLAIN, FONT_BOLD, FONT_MONO, FONT_STYLES } FontStyle;

typedef struct Fonts Fonts;

Fonts *fonts_open(const char *shipped);
void fonts_close(Fonts *fonts);
bool fonts_found(Fonts *fonts);

// One line at `size` pixels. Valid until the next call.
const Mask *fonts_render(Fonts *fonts, const char *text, int size, FontStyle style);
Vec2 fonts_measure(Fonts *fonts, const char *text, int size, FontStyle style);
