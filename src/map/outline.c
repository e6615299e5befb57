#include "map/outline.h"

#include <string.h>

// Tiled writes six digits, so a point that is meant to be on the grid may be this many cells off it.
static const double ROUNDING = 1e-3;

enum { WORK_OF_AN_EDGE = 32 };     // cells that could be filled in the same time
enum { WORK_OF_A_CROSSING = 512 }; // cells, likewise

Box outline_bounds(const Outline *outline) {
    Box bounds = box_around(outline->points.items[0], 0);
    for (int i = 1; i < outline->points.count; i++)
        bounds = box_including(bounds, outline->points.items[i]);
    return bounds;
}

static bool is_whole(double cells) {
    return fabs(cells - floor(cells + 0.5)) < ROUNDING;
}

int outline_detail(const Outline *outline, int most) {
    int detail = 1;
    Box bounds = outline_bounds(outline);
    if (!outline->closed || lesser(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y) < ROUNDING)
        return most;
    for (int i = 0; i < outline->points.count; i++) {
        Vec2 at = outline->points.items[i], next = outline->points.items[(i + 1) % outline->points.count];
        if (lesser(fabs(next.x - at.x), fabs(next.y - at.y)) > ROUNDING) return most;
        while (detail < most && !(is_whole(at.x * detail) && is_whole(at.y * detail)))
            detail *= 2;
    }
    return detail;
}

// In cells, and moved so that the cells' centres are at whole numbers.
static Vec2 point_of(const Outline *outline, const Map *map, int index) {
    return vec_sub(map_to_cells(map, outline->points.items[index % outline->points.count]), vec(0.5, 0.5));
}

// The first cell whose centre is at or beyond `at`, from 0 to `size`.
static int cell_from(double at, int size) {
    return (int)ceil(clamp(at, 0, size));
}

static double crossing_at(Vec2 a, Vec2 b, int y) {
    return a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Inside is where a ray crosses an odd number of edges, as Tiled draws it.
static void fill_row(const Outline *outline, Map *map, int y, Brush *brush) {
    brush->crossings.count = 0;
    Vec2 a = point_of(outline, map, 0);
    for (int i = 1; i <= outline->points.count; i++) {
        Vec2 b = point_of(outline, map, i);
        if ((a.y <= y) != (b.y <= y)) LIST_PUSH(brush->crossings, crossing_at(a, b, y));
        a = b;
    }
    LIST_SORT(brush->crossings, compare_numbers);
    brush->work += (int64_t)outline->points.count * WORK_OF_AN_EDGE;
    for (int i = 0; i + 1 < brush->crossings.count; i += 2) {
        int left = cell_from(brush->crossings.items[i], map->width);
        int right = cell_from(brush->crossings.items[i + 1], map->width);
        memset(&map->cells[y * map->width + left], CELL_WALL, (size_t)(right - left));
        brush->work += right - left + WORK_OF_A_CROSSING;
    }
}

// Wherever an edge passes between the centres of two floor cells in a row, the nearer becomes wall. With
// `turned`, x and y are swapped, and it does the same for columns.
static void seal_edge(Map *map, Vec2 a, Vec2 b, bool turned, Brush *brush) {
    int width = turned ? map->height : map->width, height = turned ? map->width : map->height;
    int along = turned ? map->width : 1, across = turned ? 1 : map->width;
    bool slanted = fabs(a.x - b.x) > ROUNDING;
    int end = cell_from(greater(a.y, b.y), height);
    for (int y = cell_from(lesser(a.y, b.y), height); y < end; y++) {
        double x = crossing_at(a, b, y);
        brush->work += WORK_OF_AN_EDGE;
        // Through a very centre, rows and columns could disagree on which side that is.
        if (slanted && is_whole(x) && x > -0.5 && x < width - 0.5)
            map->cells[y * across + int_floor(x + 0.5) * along] = CELL_WALL;
        if (x <= 0 || x > width - 1) continue;
        int right = cell_from(x, width);
        uint8_t *after = &map->cells[y * across + right * along], *before = after - along;
        if (*before == CELL_FLOOR && *after == CELL_FLOOR) *(right - x <= 0.5 ? after : before) = CELL_WALL;
    }
}

static bool is_wall_within(const Map *map, int x, int y) {
    return map_holds(map, x, y) && map_cell(map, x, y) == CELL_WALL;
}

// What fits between the centres of four cells, or between those on the rim and the map's edge, is crossed by
// no row or column. So a point of the outline with no wall among the four round it takes the cell under it.
static void keep_point(Map *map, Vec2 at) {
    Box inside = box_grown((Box){{-0.5, -0.5}, {map->width - 0.5, map->height - 0.5}}, -ROUNDING);
    if (vec_distance(box_nearest(inside, at), at) > 0) return;
    int left = int_floor(at.x), top = int_floor(at.y);
    if (is_wall_within(map, left, top) || is_wall_within(map, left + 1, top) ||
        is_wall_within(map, left, top + 1) || is_wall_within(map, left + 1, top + 1))
        return;
    int x = int_min(cell_from(at.x - 0.5, map->width), map->width - 1);
    map->cells[int_min(cell_from(at.y - 0.5, map->height), map->height - 1) * map->width + x] = CELL_WALL;
}

void outline_paint(const Outline *outline, Map *map, Brush *brush, int64_t work_limit) {
    Box bounds = outline_bounds(outline);
    int end = outline->closed ? cell_from(map_to_cells(map, bounds.high).y - 0.5, map->height) : 0;
    for (int y = cell_from(map_to_cells(map, bounds.low).y - 0.5, map->height);
         y < end && brush->work <= work_limit; y++)
        fill_row(outline, map, y, brush);
    for (int i = 0; i < outline->points.count - !outline->closed && brush->work <= work_limit; i++) {
        Vec2 a = point_of(outline, map, i), b = point_of(outline, map, i + 1);
        seal_edge(map, a, b, false, brush);
        seal_edge(map, vec(a.y, a.x), vec(b.y, b.x), true, brush);
    }
    for (int i = 0; i < outline->points.count; i++) {
        Vec2 at = point_of(outline, map, i);
        keep_point(map, at);
        if (outline->closed) keep_point(map, vec_lerp(at, point_of(outline, map, i + 1), 0.5));
    }
}
