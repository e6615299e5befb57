#include "screen.h"

#include <stdio.h>

Window *open_paused(Live *live) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    Fault fault = live->fault;
    Window *window = live->match ? window_open(&fault) : NULL;
    // At no speed the window runs no tick of its own.
    if (!window || !window_show(window, live, NULL, 0, &fault)) give_up(&fault);
    return window;
}

void step_or_give_up(Live *live) {
    if (!live_step(live)) give_up(&live->fault);
}

void write_or_give_up(const char *folder, const char *name, const char *text) {
    char path[PATH_SIZE];
    Fault fault;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (text && !file_write(path, text, strlen(text), &fault)) give_up(&fault);
    if (!text) remove(path);
}
