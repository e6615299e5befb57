// All that goes into one picture of a fight, whether for the window or for a file.
#pragma once

#include "view/panels/panels.h"

typedef struct {
    Canvas canvas;
    Camera camera;
    Fonts *fonts;
    Panels *panels;
    Layers shown;
    Wardrobe wardrobe;
} Picture;

// Says so on standard error if the machine has no font. Close it even if this fails.
bool picture_open(Picture *picture, const Host *host, Fault *fault);
void picture_close(Picture *picture);
// In pixels, and pixels to the point.
void picture_resize(Picture *picture, int width, int height, double scale);
// `now` is in ticks, and `elapsed` is the seconds since the last picture.
void picture_draw(Picture *picture, const Frame *frame, const Status *status, double now, double elapsed);
