// A designer's PNG, decoded, and drawn at any size and angle.
#pragma once

#include "base/text.h"
#include "view/render/canvas.h"

typedef struct {
    uint32_t *pixels; // 0xAARRGGBB, with the colours multiplied by the alpha
    int width, height;
} Bitmap;

// The picture at its full size, and then at each half of that, so that it does not sparkle from afar.
// It is empty if the file could not be decoded.
typedef LIST(Bitmap) Image;

Image image_decode(const Text *png);
void image_free(Image *image);
// Its top left corner lies at `corner`, and its top and left edges run along `across` and `down`, in pixels.
void canvas_image(Canvas *canvas, const Image *image, Vec2 corner, Vec2 across, Vec2 down, double alpha);
