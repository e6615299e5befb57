#include "view/screenshot.h"

#include <png.h>

#include "base/platform.h"
#include "view/picture.h"

enum { WIDTH = 1280 }; // pixels
enum { HEIGHT = 720 }; // pixels

static bool write_png(const char *path, const Canvas *canvas, Fault *fault) {
    uint8_t *rgb = memory_new((size_t)canvas->pixels.count * 3);
    for (int i = 0; i < canvas->pixels.count * 3; i++)
        rgb[i] = (uint8_t)(canvas->pixels.items[i / 3] >> (unsigned)(16 - i % 3 * 8));
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)canvas->width,
                       .height = (png_uint_32)canvas->height,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *encoded = memory_new(size);
    bool written = png_image_write_to_memory(&image, encoded, &size, 0, rgb, 0, NULL)
                       ? file_write(path, encoded, size, fault)
                       : fault_set(fault, path, 0, "cannot encode the picture: %s", image.message);
    memory_free(encoded);
    memory_free(rgb);
    return written;
}

bool screenshot_write(const char *path, const Match *match, const Host *host, Fault *fault) {
    Picture picture;
    bool written = picture_open(&picture, host, fault);
    if (written) {
        Frame frame = {0};
        frame_capture(&frame, match);
        picture_resize(&picture, WIDTH, HEIGHT, 1);
        picture_draw(&picture, &frame, &(Status){.labels = true, .speed = 1, .mouse = {-1, -1}},
                     (double)frame.tick, 0);
        written = write_png(path, &picture.canvas, fault);
        frame_free(&frame);
    }
    picture_close(&picture);
    return written;
}
