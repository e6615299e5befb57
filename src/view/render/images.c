#include "view/render/images.h"

#include <png.h>

#include "script/sources/artwork.h"
#include "view/render/pixels.h"

// All four channels by `weight`, which runs from 0 to 256.
static inline uint32_t scaled(uint32_t pixel, uint32_t weight) {
    return ((pixel & 0xff00ffU) * weight >> 8U & 0xff00ffU) |
           ((pixel >> 8U & 0xff00ffU) * weight & 0xff00ff00U);
}

static inline uint32_t mixed(uint32_t a, uint32_t b, uint32_t weight) {
    uint32_t high = (a >> 8U & 0xff00ffU) * (256 - weight) + (b >> 8U & 0xff00ffU) * weight;
    return (high & 0xff00ff00U) | (blend(a, b, weight) & 0xff00ffU);
}

static Bitmap new_bitmap(int width, int height) {
    return (Bitmap){memory_new((size_t)width * (size_t)height * sizeof(uint32_t)), width, height};
}

// Beyond its edges, the nearest pixel.
static inline uint32_t pixel_at(const Bitmap *bitmap, int x, int y) {
    return bitmap->pixels[int_min(int_max(y, 0), bitmap->height - 1) * bitmap->width +
                          int_min(int_max(x, 0), bitmap->width - 1)];
}

static inline uint32_t pixel_between(const Bitmap *bitmap, Vec2 at) {
    int x = int_floor(at.x - 0.5), y = int_floor(at.y - 0.5);
    uint32_t across = (uint32_t)((at.x - 0.5 - x) * 256), down = (uint32_t)((at.y - 0.5 - y) * 256);
    return mixed(mixed(pixel_at(bitmap, x, y), pixel_at(bitmap, x + 1, y), across),
                 mixed(pixel_at(bitmap, x, y + 1), pixel_at(bitmap, x + 1, y + 1), across), down);
}

static Bitmap halved(const Bitmap *whole) {
    Bitmap half = new_bitmap((whole->width + 1) / 2, (whole->height + 1) / 2);
    for (int y = 0; y < half.height; y++)
        for (int x = 0; x < half.width; x++)
            half.pixels[y * half.width + x] = pixel_between(whole, vec(2 * x + 1, 2 * y + 1));
    return half;
}

static void multiply_by_alpha(Bitmap *bitmap) {
    for (uint32_t *pixel = bitmap->pixels; pixel < bitmap->pixels + (ptrdiff_t)bitmap->width * bitmap->height;
         pixel++) {
        const uint8_t *rgba = (const uint8_t *)pixel;
        uint32_t rgb = (uint32_t)rgba[0] << 16U | (uint32_t)rgba[1] << 8U | rgba[2], alpha = rgba[3];
        *pixel = alpha << 24U | scaled(rgb, alpha + (alpha >> 7U));
    }
}

Image image_decode(const Text *png) {
    Image image = {0};
    png_image file = {.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&file, png->bytes, (size_t)png->length) &&
        file.width <= IMAGE_SIDE_MOST && file.height <= IMAGE_SIDE_MOST) {
        file.format = PNG_FORMAT_RGBA;
        file.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
        LIST_PUSH(image, new_bitmap((int)file.width, (int)file.height));
        if (!png_image_finish_read(&file, NULL, image.items[0].pixels, 0, NULL)) image_free(&image);
    }
    png_image_free(&file);
    if (image.count > 0) multiply_by_alpha(&image.items[0]);
    while (image.count > 0 && (LIST_LAST(image).width > 1 || LIST_LAST(image).height > 1)) {
        Bitmap half = halved(&LIST_LAST(image));
        LIST_PUSH(image, half);
    }
    return image;
}

void image_free(Image *image) {
    for (int i = 0; i < image->count; i++)
        memory_free(image->items[i].pixels);
    LIST_FREE(*image);
}

static inline uint32_t laid_over(uint32_t under, uint32_t over) {
    return over >= 0xff000000U ? over & 0xffffffU : (over & 0xffffffU) + scaled(under, 256 - (over >> 24U));
}

typedef struct {
    int left, top, right, bottom;
} Area;

static Area area_of(const Canvas *canvas, Vec2 corner, Vec2 across, Vec2 down) {
    Box box = box_including(box_around(corner, 0), vec_add(vec_add(corner, across), down));
    box = box_including(box_including(box, vec_add(corner, across)), vec_add(corner, down));
    return (Area){
        (int)clamp(box.low.x + 0.5, 0, canvas->width), (int)clamp(box.low.y + 0.5, 0, canvas->height),
        (int)clamp(box.high.x + 0.5, 0, canvas->width), (int)clamp(box.high.y + 0.5, 0, canvas->height)};
}

// An underlay fills the window, so each of its pixels costs no more than a look-up.
static void draw_upright(Canvas *canvas, const Bitmap *bitmap, Area area, Vec2 corner, Vec2 size) {
    IntList columns = {0};
    for (int x = area.left; x < area.right; x++)
        LIST_PUSH(columns, (int)clamp((x + 0.5 - corner.x) / size.x * bitmap->width, 0, bitmap->width - 1));
    for (int y = area.top; y < area.bottom; y++) {
        int line = (int)clamp((y + 0.5 - corner.y) / size.y * bitmap->height, 0, bitmap->height - 1);
        const uint32_t *from = bitmap->pixels + (ptrdiff_t)line * bitmap->width;
        uint32_t *to = row_at(canvas, y) + area.left;
        for (int i = 0; i < columns.count; i++)
            to[i] = laid_over(to[i], from[columns.items[i]]);
    }
    LIST_FREE(columns);
}

void canvas_image(Canvas *canvas, const Image *image, Vec2 corner, Vec2 across, Vec2 down, double alpha) {
    double extent = vec_cross(across, down), width = vec_length(across);
    if (image->count == 0 || !(fabs(extent) > 0.01)) return;
    const Bitmap *bitmap = image->items;
    while (bitmap < &LIST_LAST(*image) && bitmap->width > 1.5 * width)
        bitmap++;
    Area area = area_of(canvas, corner, across, down);
    if (across.y == 0 && down.x == 0 && alpha >= 1) {
        draw_upright(canvas, bitmap, area, corner, vec(across.x, down.y));
        return;
    }
    // Pixel art stays sharp when it is enlarged.
    bool is_sharp = width >= 2 * bitmap->width;
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            Vec2 offset = vec_sub(vec(x + 0.5, y + 0.5), corner);
            Vec2 at = {vec_cross(offset, down) / extent * bitmap->width,
                       vec_cross(across, offset) / extent * bitmap->height};
            if (!(at.x >= 0 && at.y >= 0 && at.x < bitmap->width && at.y < bitmap->height)) continue;
            uint32_t pixel = is_sharp ? pixel_at(bitmap, (int)at.x, (int)at.y) : pixel_between(bitmap, at);
            row_at(canvas, y)[x] = laid_over(row_at(canvas, y)[x], scaled(pixel, weight_of(alpha)));
        }
    }
}
