// What the rows that time the window share.
#pragma once

#include "bench.h"
#include "view/window.h"

// On SDL's software renderer, with nothing to show it on.
Window *open_paused(Live *live);
void step_or_give_up(Live *live);
// With NULL for `text`, it removes the file.
void write_or_give_up(const char *folder, const char *name, const char *text);
