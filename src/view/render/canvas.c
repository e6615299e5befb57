#include "view/render/canvas.h"

#include <stdbool.h>
#include <string.h>

#include "base/maths.h"
#include "view/render/pixels.h"

Color color_mix(Color from, Color to, double share) {
    return (Color){blend(from.rgb, to.rgb, weight_of(share)), 1};
}

void canvas_resize(Canvas *canvas, int width, int height) {
    LIST_RESIZE(canvas->pixels, width * height);
    canvas->width = width;
    canvas->height = height;
}

void canvas_free(Canvas *canvas) {
    LIST_FREE(canvas->pixels);
    memory_free(canvas->stamps);
    canvas->stamps = NULL;
}

// Eight at a time is a loop that compilers turn into vector instructions.
static inline void fill_span(uint32_t *row, int left, int right, uint32_t rgb, uint32_t weight) {
    uint32_t *pixel = row + left;
    for (; row + right - pixel >= 8; pixel += 8)
        for (int i = 0; i < 8; i++)
            pixel[i] = blend(pixel[i], rgb, weight);
    for (; pixel < row + right; pixel++)
        *pixel = blend(*pixel, rgb, weight);
}

void canvas_fill(Canvas *canvas, int left, int top, int right, int bottom, Color color) {
    left = int_max(left, 0), right = int_min(right, canvas->width);
    top = int_max(top, 0), bottom = int_min(bottom, canvas->height);
    uint32_t weight = weight_of(color.alpha);
    for (int y = top; y < bottom && left < right; y++) {
        if (weight == 256 && y > top && right - left > 16)
            memcpy(row_at(canvas, y) + left, row_at(canvas, top) + left,
                   (size_t)(right - left) * sizeof(uint32_t));
        else
            fill_span(row_at(canvas, y), left, right, color.rgb, weight);
    }
}

static inline int pixel_within(double coordinate, int size) {
    return (int)clamp(coordinate, 0, size);
}

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

void canvas_polygon(Canvas *canvas, const Vec2 *corners, int count, Color color) {
    Box bounds = BOX_EMPTY;
    for (int i = 0; i < count; i++)
        bounds = box_including(bounds, corners[i]);
    IntList crossings = {0};
    for (int y = pixel_within(bounds.low.y, canvas->height);
         y < pixel_within(bounds.high.y + 1, canvas->height); y++) {
        crossings.count = 0;
        for (int i = 0, last = count - 1; i < count; last = i++) {
            Vec2 a = corners[last], b = corners[i];
            if ((a.y <= y + 0.5) == (b.y <= y + 0.5)) continue;
            LIST_PUSH(crossings,
                      pixel_within(a.x + (b.x - a.x) * (y + 0.5 - a.y) / (b.y - a.y) + 0.5, canvas->width));
        }
        LIST_SORT(crossings, compare_ints);
        for (int i = 0; i + 1 < crossings.count; i += 2)
            fill_span(row_at(canvas, y), crossings.items[i], crossings.items[i + 1], color.rgb,
                      weight_of(color.alpha));
    }
    LIST_FREE(crossings);
}

// A shape is its signed distance: negative inside, and never more than the true distance to its edge.
typedef double Distance(const void *shape, Vec2 point);

// A pixel far from the edge vouches for its neighbours, so only those along the edge are worked out.
__attribute__((always_inline)) static inline void paint(Canvas *canvas, Box bounds, Distance *distance,
                                                        const void *shape, Color color) {
    int left = pixel_within(bounds.low.x - 1, canvas->width),
        right = pixel_within(bounds.high.x + 2, canvas->width);
    int bottom = pixel_within(bounds.high.y + 2, canvas->height);
    for (int y = pixel_within(bounds.low.y - 1, canvas->height); y < bottom; y++) {
        uint32_t *row = row_at(canvas, y);
        for (int x = left; x < right;) {
            double away = distance(shape, vec(x + 0.5, y + 0.5));
            int run = (int)clamp(fabs(away) + 0.5, 1, right - x);
            if (away < 0.5)
                fill_span(row, x, x + run, color.rgb, weight_of(color.alpha * lesser(0.5 - away, 1)));
            x += run;
        }
    }
}

typedef struct {
    Vec2 centre, half_size;
    double radius;
} RoundBox;

static double round_box_distance(const void *shape, Vec2 point) {
    const RoundBox *box = shape;
    double x = fabs(point.x - box->centre.x) - box->half_size.x + box->radius;
    double y = fabs(point.y - box->centre.y) - box->half_size.y + box->radius;
    return vec_length(vec(greater(x, 0), greater(y, 0))) + lesser(greater(x, y), 0) - box->radius;
}

void canvas_box(Canvas *canvas, Box box, double corner_radius, Color color) {
    Vec2 half = vec_scale(vec_sub(box.high, box.low), 0.5);
    if (half.x <= 0 || half.y <= 0) return;
    RoundBox shape = {vec_add(box.low, half), half, lesser(corner_radius, lesser(half.x, half.y))};
    // Between its ends, each row is the same all along.
    double end = shape.radius + 1;
    int left = pixel_within(box.low.x + end + 1, canvas->width),
        right = pixel_within(box.high.x - end, canvas->width);
    if (right - left < 8) {
        paint(canvas, box, round_box_distance, &shape, color);
        return;
    }
    paint(canvas, (Box){box.low, {left - 2, box.high.y}}, round_box_distance, &shape, color);
    paint(canvas, (Box){{right + 1, box.low.y}, box.high}, round_box_distance, &shape, color);
    for (int y = pixel_within(box.low.y, canvas->height); y < pixel_within(box.high.y + 1, canvas->height);
         y++) {
        double cover = clamp(0.5 + half.y - fabs(y + 0.5 - shape.centre.y), 0, 1);
        fill_span(row_at(canvas, y), left, right, color.rgb, weight_of(color.alpha * cover));
    }
}

typedef struct {
    RoundBox box;
    Vec2 start, unturn;
    double half_outline;
} Lane;

static double lane_distance(const void *shape, Vec2 point) {
    const Lane *lane = shape;
    double away = round_box_distance(&lane->box, vec_rotate(vec_sub(point, lane->start), lane->unturn));
    return lane->half_outline > 0 ? fabs(away) - lane->half_outline : away;
}

void canvas_lane(Canvas *canvas, Vec2 start, Vec2 heading, double length, double width, double outline,
                 Color color) {
    Lane shape = {{{length / 2, 0}, {length / 2, width / 2}, 0}, start, {heading.x, -heading.y}, outline / 2};
    Box bounds = box_including(box_around(start, 0), vec_along(start, heading, length));
    paint(canvas, box_grown(bounds, width + outline), lane_distance, &shape, color);
}

typedef struct {
    Vec2 centre, heading, half_arc;
    double radius, half_width;
    bool whole;
} Round;

static double disc_distance(const void *shape, Vec2 point) {
    const Round *disc = shape;
    return vec_distance(point, disc->centre) - disc->radius;
}

void canvas_disc(Canvas *canvas, Vec2 centre, double radius, Color color) {
    paint(canvas, box_around(centre, radius), disc_distance, &(Round){.centre = centre, .radius = radius},
          color);
}

static Round round_shape(Vec2 centre, double radius, Vec2 heading, double degrees, double width) {
    return (Round){centre, heading, vec_from_degrees(degrees / 2), radius, width / 2, degrees >= 360};
}

// In the shape's own frame, folded over its axis.
static Vec2 fold(const Round *round, Vec2 point) {
    Vec2 offset = vec_sub(point, round->centre);
    return vec(vec_dot(offset, round->heading), fabs(vec_cross(round->heading, offset)));
}

static bool within_arc(const Round *round, Vec2 folded) {
    return round->whole || vec_cross(folded, round->half_arc) > 0;
}

static double arc_distance(const void *shape, Vec2 point) {
    const Round *arc = shape;
    Vec2 folded = fold(arc, point);
    double away = within_arc(arc, folded) ? fabs(vec_length(folded) - arc->radius)
                                          : vec_distance(folded, vec_scale(arc->half_arc, arc->radius));
    return away - arc->half_width;
}

void canvas_arc(Canvas *canvas, Vec2 centre, double radius, Vec2 heading, double degrees, double width,
                Color color) {
    Round shape = round_shape(centre, radius, heading, degrees, width);
    paint(canvas, box_around(centre, radius + width), arc_distance, &shape, color);
}

void canvas_ring(Canvas *canvas, Vec2 centre, double radius, double width, Color color) {
    canvas_arc(canvas, centre, radius, vec(1, 0), 360, width, color);
}

static double sector_distance(const void *shape, Vec2 point) {
    const Round *sector = shape;
    Vec2 folded = fold(sector, point);
    double away = vec_length(folded) - sector->radius;
    if (!sector->whole) {
        double to_edge = segment_distance(folded, vec(0, 0), vec_scale(sector->half_arc, sector->radius));
        away = within_arc(sector, folded) ? greater(away, -to_edge) : to_edge;
    }
    return sector->half_width > 0 ? fabs(away) - sector->half_width : away;
}

void canvas_sector(Canvas *canvas, Vec2 centre, double radius, Vec2 heading, double degrees, double outline,
                   Color color) {
    Round shape = round_shape(centre, radius, heading, degrees, outline);
    paint(canvas, box_around(centre, radius + outline), sector_distance, &shape, color);
}

typedef struct {
    Vec2 from, to;
    double half_width;
} Line;

static double line_distance(const void *shape, Vec2 point) {
    const Line *line = shape;
    return segment_distance(point, line->from, line->to) - line->half_width;
}

void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, double width, Color color) {
    paint(canvas, box_grown(box_including(box_around(from, 0), to), width), line_distance,
          &(Line){from, to, width / 2}, color);
}

typedef struct {
    Vec2 corners[3], edges[3];
} Triangle;

static double triangle_distance(const void *shape, Vec2 point) {
    const Triangle *triangle = shape;
    double away = -INFINITY;
    for (int i = 0; i < 3; i++)
        away = greater(away, vec_cross(vec_sub(point, triangle->corners[i]), triangle->edges[i]));
    return away;
}

void canvas_triangle(Canvas *canvas, Vec2 a, Vec2 b, Vec2 c, Color color) {
    Triangle shape = {.corners = {a, b, c}};
    for (int i = 0; i < 3; i++)
        shape.edges[i] = vec_unit(vec_sub(shape.corners[(i + 1) % 3], shape.corners[i]), vec(1, 0));
    paint(canvas, box_including(box_including(box_around(a, 0), b), c), triangle_distance, &shape, color);
}

typedef struct {
    Vec2 from, span;
    double inverse_square; // of its length
} Side;

typedef struct {
    Side sides[CANVAS_CORNERS_MOST];
    int count;
    bool is_filled;
} Outline;

static double outline_distance(const Outline *outline, Vec2 point) {
    double nearest = INFINITY;
    bool is_inside = false;
    for (const Side *side = outline->sides; side < outline->sides + outline->count; side++) {
        Vec2 offset = vec_sub(point, side->from);
        Vec2 away =
            vec_along(offset, side->span, -clamp(vec_dot(offset, side->span) * side->inverse_square, 0, 1));
        nearest = lesser(nearest, vec_dot(away, away));
        is_inside ^= (offset.y < 0) != (offset.y < side->span.y) &&
                     (vec_cross(side->span, offset) > 0) == (side->span.y > 0);
    }
    return is_inside && outline->is_filled ? -sqrt(nearest) : sqrt(nearest);
}

// As `paint`, but one pass gives both the shape and its edge.
static void paint_with_edge(Canvas *canvas, Box bounds, const Outline *outline, Ink ink) {
    int left = pixel_within(bounds.low.x, canvas->width),
        right = pixel_within(bounds.high.x + 1, canvas->width);
    int bottom = pixel_within(bounds.high.y + 1, canvas->height);
    for (int y = pixel_within(bounds.low.y, canvas->height); y < bottom; y++) {
        uint32_t *row = row_at(canvas, y);
        for (int x = left, run = 0; x < right; x += run) {
            double away = outline_distance(outline, vec(x + 0.5, y + 0.5)) - ink.width / 2;
            run = (int)clamp((away > 0 ? away - ink.edge : -away) + 0.5, 1, right - x);
            if (ink.edge > 0 && away > -0.5 && away < ink.edge + 0.5)
                row[x] = blend(row[x], ink.edge_color.rgb,
                               weight_of(ink.edge_color.alpha * lesser(ink.edge + 0.5 - away, 1)));
            if (away < 0.5)
                fill_span(row, x, x + run, ink.color.rgb, weight_of(ink.color.alpha * lesser(0.5 - away, 1)));
        }
    }
}

void canvas_shape(Canvas *canvas, const Vec2 *corners, int count, bool is_filled, Ink ink) {
    Outline outline;
    outline.count = is_filled ? count : int_max(count - 1, 1);
    outline.is_filled = is_filled;
    Box bounds = box_around(corners[count - 1], 0);
    for (int i = 0; i < outline.count; i++) {
        Vec2 span = vec_sub(corners[(i + 1) % count], corners[i]);
        outline.sides[i] = (Side){corners[i], span, 1 / greater(vec_dot(span, span), 1e-9)};
        bounds = box_including(bounds, corners[i]);
    }
    paint_with_edge(canvas, box_grown(bounds, ink.width / 2 + ink.edge), &outline, ink);
}

void canvas_mask(Canvas *canvas, const Mask *mask, int left, int top, Color color) {
    uint32_t weight = weight_of(color.alpha);
    for (int y = int_max(0, -top); y < int_min(mask->height, canvas->height - top); y++) {
        uint32_t *row = row_at(canvas, top + y);
        for (int x = int_max(0, -left); x < int_min(mask->width, canvas->width - left); x++)
            row[left + x] =
                blend(row[left + x], color.rgb, mask->coverage[y * mask->width + x] * weight / 255);
    }
}
