#include "view/render/marks.h"

// Cells smaller than this, in points, get no grid lines, edges or hatching.
static const double DETAIL_POINTS = 9;

static int pixel_x(const Scene *scene, double x) {
    return (int)lround(clamp(camera_to_screen(scene->camera, vec(x, 0)).x, -1e6, 1e6));
}

static int pixel_y(const Scene *scene, double y) {
    return (int)lround(clamp(camera_to_screen(scene->camera, vec(0, y)).y, -1e6, 1e6));
}

static Box visible_world(const Scene *scene) {
    return (Box){camera_to_world(scene->camera, vec(0, 0)),
                 camera_to_world(scene->camera, scene->camera->size)};
}

static void draw_grid_lines(const Scene *scene, Box area, double spacing, Color color) {
    int left = pixel_x(scene, area.low.x), right = pixel_x(scene, area.high.x);
    int top = pixel_y(scene, area.low.y), bottom = pixel_y(scene, area.high.y);
    int width = (int)lround(scene->camera->scale);
    for (int line = (int)ceil(area.low.x / spacing); line * spacing < area.high.x; line++)
        canvas_fill(scene->canvas, pixel_x(scene, line * spacing), top,
                    pixel_x(scene, line * spacing) + width, bottom, color);
    for (int line = (int)ceil(area.low.y / spacing); line * spacing < area.high.y; line++)
        canvas_fill(scene->canvas, left, pixel_y(scene, line * spacing), right,
                    pixel_y(scene, line * spacing) + width, color);
}

// It is dimmed a little, so that the fight stands out on any picture.
static void draw_underlay(const Scene *scene) {
    const Frame *frame = scene->frame;
    Box area = {frame->underlay.corner, vec_add(frame->underlay.corner, frame->underlay.size)};
    if (frame->underlay.size.x <= 0 && frame->map) area = map_bounds(frame->map);
    Vec2 corner = on_screen(scene, area.low), size = vec_sub(on_screen(scene, area.high), corner);
    canvas_image(scene->canvas, wardrobe_image(scene->wardrobe, frame, frame->underlay.image), corner,
                 vec(size.x, 0), vec(0, size.y), 1);
    canvas_fill(scene->canvas, pixel_x(scene, area.low.x), pixel_y(scene, area.low.y),
                pixel_x(scene, area.high.x), pixel_y(scene, area.high.y),
                color_faded(scene->theme->floor, 0.35));
}

// A line every metre, or every five or twenty-five from further off, and every fifth one stronger.
static void draw_floor(const Scene *scene, Box area) {
    canvas_fill(scene->canvas, pixel_x(scene, area.low.x), pixel_y(scene, area.low.y),
                pixel_x(scene, area.high.x), pixel_y(scene, area.high.y), scene->theme->floor);
    if (scene->frame->underlay.image) draw_underlay(scene);
    double spacing = 1;
    while (spacing * scene->camera->zoom < DETAIL_POINTS * scene->camera->scale)
        spacing *= 5;
    draw_grid_lines(scene, area, spacing, scene->theme->grid);
    draw_grid_lines(scene, area, spacing * 5, scene->theme->grid);
}

typedef struct {
    int left, top, right, bottom;
} Pixels;

static void fill(const Scene *scene, Pixels area, Color color) {
    canvas_fill(scene->canvas, area.left, area.top, area.right, area.bottom, color);
}

static void draw_wall_edges(const Scene *scene, int x, int y, Pixels cell) {
    const Map *map = scene->frame->map;
    int width = int_min((int)lround(2 * scene->camera->scale), cell.right - cell.left);
    Color color = scene->theme->wall_edge;
    if (map_cell(map, x - 1, y) != CELL_WALL)
        fill(scene, (Pixels){cell.left, cell.top, cell.left + width, cell.bottom}, color);
    if (map_cell(map, x + 1, y) != CELL_WALL)
        fill(scene, (Pixels){cell.right - width, cell.top, cell.right, cell.bottom}, color);
    if (map_cell(map, x, y - 1) != CELL_WALL)
        fill(scene, (Pixels){cell.left, cell.top, cell.right, cell.top + width}, color);
    if (map_cell(map, x, y + 1) != CELL_WALL)
        fill(scene, (Pixels){cell.left, cell.bottom - width, cell.right, cell.bottom}, color);
}

static void draw_hatching(const Scene *scene, Vec2 corner) {
    for (int stripe = 1; stripe < 6; stripe++) {
        double across = lesser(stripe / 3.0, 1), down = greater(stripe / 3.0 - 1, 0);
        canvas_line(scene->canvas, camera_to_screen(scene->camera, vec_add(corner, vec(across, down))),
                    camera_to_screen(scene->camera, vec_add(corner, vec(down, across))), scene->camera->scale,
                    scene->theme->pit_mark);
    }
}

// The square of `stride` cells from (x, y).
static Pixels pixels_of(const Scene *scene, int x, int y, int stride) {
    const Map *map = scene->frame->map;
    Vec2 low = map_to_metres(map, vec(x, y));
    Vec2 high = map_to_metres(map, vec(int_min(x + stride, map->width), int_min(y + stride, map->height)));
    return (Pixels){pixel_x(scene, low.x), pixel_y(scene, low.y), pixel_x(scene, high.x),
                    pixel_y(scene, high.y)};
}

// Any wall in a square shows, or a thin one would come and go with the zoom.
static Cell cell_to_show(const Map *map, int left, int top, int stride) {
    if (map_cell_room(map, left, top) >= stride) return CELL_FLOOR;
    for (int y = top; y < int_min(top + stride, map->height); y++)
        for (int x = left; x < int_min(left + stride, map->width); x++)
            if (map_cell(map, x, y) != CELL_FLOOR) return map_cell(map, x, y);
    return CELL_FLOOR;
}

static void draw_cell(const Scene *scene, int x, int y, int stride) {
    Cell cell = cell_to_show(scene->frame->map, x, y, stride);
    if (cell == CELL_FLOOR) return;
    Pixels area = pixels_of(scene, x, y, stride);
    Color color = cell == CELL_WALL ? scene->theme->wall : scene->theme->pit;
    fill(scene, area, color_faded(color, scene->frame->underlay.image ? 0.55 : 1));
    if (scene->camera->zoom < DETAIL_POINTS * scene->camera->scale) return;
    if (cell == CELL_WALL)
        draw_wall_edges(scene, x, y, area);
    else
        draw_hatching(scene, map_to_metres(scene->frame->map, vec(x, y)));
}

void scene_draw_cells(const Scene *scene, const Map *map, Box area) {
    Vec2 low = map_to_cells(map, area.low), high = map_to_cells(map, area.high);
    // No more squares than pixels.
    int stride = 1 + (int)(map->detail / scene->camera->zoom);
    for (int y = (int)low.y / stride * stride; y < high.y; y += stride)
        for (int x = (int)low.x / stride * stride; x < high.x; x += stride)
            draw_cell(scene, x, y, stride);
}

static void draw_marker(const Scene *scene, const Map *map, const Marker *marker) {
    const Camera *camera = scene->camera;
    // A text map's letters come in blocks, but these stand alone and need more to be seen.
    Color color = scene->theme->marker, line = color_faded(scene->theme->bright, 0.3);
    Slice outline = marker->outline;
    for (int i = 0; i < outline.count; i++)
        canvas_line(scene->canvas, camera_to_screen(camera, map->corners.items[outline.first + i]),
                    camera_to_screen(camera, map->corners.items[outline.first + (i + 1) % outline.count]),
                    camera->scale, line);
    if (outline.count > 0) return;
    Vec2 at = camera_to_screen(camera, marker->at);
    canvas_disc(scene->canvas, at, camera->zoom * 0.2, color);
    if (map->format == MAP_TILED)
        canvas_ring(scene->canvas, at, greater(camera->zoom * 0.2, 3 * camera->scale), camera->scale, line);
}

static void draw_map(const Scene *scene, const Map *map) {
    Box whole = map_bounds(map), visible = visible_world(scene);
    Box area = {box_nearest(whole, visible.low), box_nearest(whole, visible.high)};
    draw_floor(scene, area);
    scene_draw_cells(scene, map, area);
    for (int i = 0; i < map->markers.count; i++)
        draw_marker(scene, map, &map->markers.items[i]);
}

void scene_draw_ground(const Scene *scene) {
    if (!scene->frame->map) {
        draw_floor(scene, visible_world(scene));
        return;
    }
    canvas_fill(scene->canvas, 0, 0, scene->canvas->width, scene->canvas->height, scene->theme->background);
    draw_map(scene, scene->frame->map);
}
