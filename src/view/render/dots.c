// Small discs, of which a crowd has thousands. Each size and offset is worked out once, as a stamp.
#include "view/render/canvas.h"
#include "view/render/pixels.h"

enum { STEPS = 4 };                   // to a pixel, in both size and offset
enum { LARGEST = 10 };                // pixels of radius
enum { REACH = LARGEST * 5 / 4 + 4 }; // pixels from the centre, with the halo
enum { SIDE = 2 * REACH + 1 };        // pixels

typedef struct {
    int8_t x, y;
    uint16_t weight;
} Speck;

// The specks of the disc, and then those of its halo.
typedef struct {
    int disc, all;
    Speck specks[SIDE * SIDE];
} Stamp;

struct Stamps {
    Stamp by_size[LARGEST * STEPS + 1][STEPS][STEPS];
};

static double halo_radius(double radius) {
    return radius * 1.25 + 1.5;
}

static void add_specks(Stamp *stamp, Vec2 centre, double radius, bool is_ring) {
    for (int y = -REACH; y <= REACH; y++) {
        for (int x = -REACH; x <= REACH; x++) {
            double away = vec_distance(vec(x + 0.5, y + 0.5), centre) - radius;
            uint32_t weight = weight_of(is_ring ? 1 - fabs(away) : 0.5 - away);
            if (weight > 0) stamp->specks[stamp->all++] = (Speck){(int8_t)x, (int8_t)y, (uint16_t)weight};
        }
    }
}

static const Stamp *stamp_for(Canvas *canvas, int size, int step_x, int step_y) {
    if (!canvas->stamps) canvas->stamps = memory_new(sizeof *canvas->stamps);
    Stamp *stamp = &canvas->stamps->by_size[size][step_y][step_x];
    if (stamp->all > 0) return stamp;
    Vec2 centre = vec((step_x + 0.5) / STEPS, (step_y + 0.5) / STEPS);
    add_specks(stamp, centre, (double)size / STEPS, false);
    stamp->disc = stamp->all;
    add_specks(stamp, centre, halo_radius((double)size / STEPS), true);
    return stamp;
}

static void press(uint32_t *middle, int width, const Speck *speck, const Speck *end, Color color) {
    uint32_t strength = weight_of(color.alpha);
    for (; strength > 0 && speck < end; speck++) {
        uint32_t *pixel = middle + (ptrdiff_t)speck->y * width + speck->x;
        *pixel = blend(*pixel, color.rgb, speck->weight * strength >> 8U);
    }
}

void canvas_dot(Canvas *canvas, Vec2 centre, double radius, Color color, Color halo) {
    bool is_inside = centre.x >= REACH && centre.y >= REACH && centre.x < canvas->width - REACH &&
                     centre.y < canvas->height - REACH;
    if (!is_inside || radius > LARGEST || radius < 0) {
        canvas_disc(canvas, centre, radius, color);
        if (halo.alpha > 0) canvas_ring(canvas, centre, halo_radius(radius), 1, halo);
        return;
    }
    int x = (int)(centre.x * STEPS), y = (int)(centre.y * STEPS);
    const Stamp *stamp = stamp_for(canvas, int_floor(radius * STEPS + 0.5), x % STEPS, y % STEPS);
    uint32_t *middle = row_at(canvas, y / STEPS) + x / STEPS;
    press(middle, canvas->width, stamp->specks, stamp->specks + stamp->disc, color);
    press(middle, canvas->width, stamp->specks + stamp->disc, stamp->specks + stamp->all, halo);
}
