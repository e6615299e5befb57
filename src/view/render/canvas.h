// A picture in memory, and anti-aliased shapes to draw on it. SDL's renderer has no anti-aliasing, and
// drawing here gives the window and a headless screenshot the very same pixels. Coordinates are in pixels.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/list.h"
#include "base/vec.h"

typedef struct {
    uint32_t rgb;
    double alpha;
} Color;

// All zeros is an empty canvas.
typedef struct {
    LIST(uint32_t) pixels; // 0xRRGGBB, row by row
    int width, height;
    struct Stamps *stamps; // for canvas_dot
} Canvas;

// The coverage of a piece of text, from 0 to 255.
typedef struct {
    uint8_t *coverage;
    int width, height;
} Mask;

enum { CANVAS_CORNERS_MOST = 24 }; // of what canvas_shape draws

typedef struct {
    Color color, edge_color;
    double width, edge; // of the line through the corners, and of the outline round that
} Ink;

static inline uint32_t *row_at(const Canvas *canvas, int y) {
    return canvas->pixels.items + (ptrdiff_t)y * canvas->width;
}

static inline Color color_from_rgba(uint32_t rgba) {
    return (Color){rgba >> 8U, (rgba & 0xffU) / 255.0};
}

static inline Color color_faded(Color color, double share) {
    return (Color){color.rgb, color.alpha * clamp(share, 0, 1)};
}

// `share` of the way from one colour to the other, opaque.
Color color_mix(Color from, Color to, double share);

void canvas_resize(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);

// Whole pixels from (left, top) up to (right, bottom).
void canvas_fill(Canvas *canvas, int left, int top, int right, int bottom, Color color);
void canvas_box(Canvas *canvas, Box box, double corner_radius, Color color);
void canvas_disc(Canvas *canvas, Vec2 centre, double radius, Color color);
// A small disc, with a ring of `halo` round it unless that is clear. Many times quicker, as it is placed and
// sized only to a quarter of a pixel.
void canvas_dot(Canvas *canvas, Vec2 centre, double radius, Color color, Color halo);
void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, double width, Color color);
// The corners go clockwise.
void canvas_triangle(Canvas *canvas, Vec2 a, Vec2 b, Vec2 c, Color color);
// A line through the corners, or a disc on a single one. If `is_filled`, the polygon that they make.
void canvas_shape(Canvas *canvas, const Vec2 *corners, int count, bool is_filled, Ink ink);
// Filled by the even-odd rule, with hard edges.
void canvas_polygon(Canvas *canvas, const Vec2 *corners, int count, Color color);
// These open by `degrees` about the unit vector `heading`. A sector with an `outline` of 0 is filled.
void canvas_arc(Canvas *canvas, Vec2 centre, double radius, Vec2 heading, double degrees, double width,
                Color color);
void canvas_sector(Canvas *canvas, Vec2 centre, double radius, Vec2 heading, double degrees, double outline,
                   Color color);
// A box that runs `length` from `start` along the unit vector `heading`.
void canvas_lane(Canvas *canvas, Vec2 start, Vec2 heading, double length, double width, double outline,
                 Color color);
void canvas_ring(Canvas *canvas, Vec2 centre, double radius, double width, Color color);
void canvas_mask(Canvas *canvas, const Mask *mask, int left, int top, Color color);
