// An animated GIF that plays for ever, written picture by picture.
#pragma once

#include "base/fault.h"
#include "view/render/canvas.h"

typedef struct Gif Gif;

// NULL if spar was built without giflib. An existing file is replaced only once the new one is whole.
Gif *gif_open(const char *path, int width, int height, Fault *fault);
void gif_add(Gif *gif, const Canvas *canvas, int hundredths_of_a_second);
// `bytes` gets the size of the file.
bool gif_close(Gif *gif, size_t *bytes, Fault *fault);
