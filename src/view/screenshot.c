#include "view/screenshot.h"

#include <png.h>
#include <zlib.h>

#include "base/ownership.h"
#include "base/platform.h"
#include "view/picture.h"

enum { WIDTH = 1280 }; // pixels
enum { HEIGHT = 720 }; // pixels

static void add_word(Text *out, uint32_t word) {
    png_byte bytes[4];
    png_save_uint_32(bytes, word);
    text_add_bytes(out, bytes, sizeof bytes);
}

// The seal goes into a chunk of text, just before the chunk that ends every PNG.
static bool write_sealed(const char *path, const char *png, size_t size, Fault *fault) {
    enum { END_BYTES = 12 };
    static const char HEADING[] = "tEXtComment";
    Text sealed = {0}, words = {0};
    Seal seal = {0};
    seal_add_words(seal, OUTPUT_SCREENSHOT, &words);
    text_add_bytes(&sealed, png, size - END_BYTES);
    add_word(&sealed, (uint32_t)(sizeof HEADING - strlen("tEXt")) + (uint32_t)words.length);
    int chunk = sealed.length;
    text_add_bytes(&sealed, HEADING, sizeof HEADING);
    seal_take_in(&seal, sealed.bytes, (size_t)sealed.length);
    seal_add_words(seal, OUTPUT_SCREENSHOT, &sealed);
    add_word(&sealed, (uint32_t)crc32(0, (const Bytef *)sealed.bytes + chunk, (uInt)(sealed.length - chunk)));
    text_add_bytes(&sealed, png + size - END_BYTES, END_BYTES);
    bool written = file_write(path, sealed.bytes, (size_t)sealed.length, fault);
    text_free(&sealed);
    text_free(&words);
    return written;
}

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
                       ? write_sealed(path, encoded, size, fault)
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
        picture_draw(&picture, &frame, &(Status){.speed = 1, .mouse = {-1, -1}}, (double)frame.tick, 0);
        written = write_png(path, &picture.canvas, fault);
        frame_free(&frame);
    }
    picture_close(&picture);
    return written;
}
