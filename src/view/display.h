// Where pictures are shown: a window on the desktop, or the canvas of a page.
#pragma once

#include "base/fault.h"
#include "view/render/canvas.h"

#ifdef __EMSCRIPTEN__
static const bool IS_PAGE = true;
#else
static const bool IS_PAGE = false;
#endif

typedef struct {
    struct SDL_Window *window;
    struct SDL_Renderer *renderer;
    struct SDL_Texture *texture;
} Display;

typedef struct {
    int width, height; // pixels
    double per_window; // pixels to a unit of the window's own coordinates
    double scale;      // pixels to the point
} DisplaySize;

// Close it even if this fails.
bool display_open(Display *display, Fault *fault);
void display_close(Display *display);
DisplaySize display_size(const Display *display);
// Whether its user points with a finger, as far as can be told before the first touch.
bool display_is_touched(void);
void display_present(Display *display, const Canvas *canvas);
// Waits until the picture after the one that was begun at `started` is due.
void display_pace(const Display *display, double started);
