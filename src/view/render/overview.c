// The small map.
#include "view/render/marks.h"

static void draw_window_frame(const Scene *small, const Camera *window) {
    Box map = map_bounds(small->frame->map);
    Vec2 low = on_screen(small, box_nearest(map, camera_to_world(window, vec(0, 0)))),
         high = on_screen(small,
                          box_nearest(map, camera_to_world(window, vec_sub(window->size, window->reserved))));
    Vec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    for (int i = 0; i < 4; i++)
        canvas_line(small->canvas, corners[i], corners[(i + 1) % 4], points(small, 1),
                    color_faded(small->theme->bright, 0.6));
}

static void draw_blips(const Scene *small) {
    const Frame *frame = small->frame;
    double radius = points(small, frame->poses.count > 200 ? 1 : 2);
    for (const Pose *pose = frame->poses.items; pose < frame->poses.items + frame->poses.count; pose++) {
        bool stands_out = pose->id == frame->hero || pose->id == small->selected;
        canvas_dot(small->canvas, on_screen(small, pose->at), stands_out ? points(small, 2.5) : radius,
                   scene_body_color(small, pose), stands_out ? small->theme->bright : (Color){0});
    }
}

void scene_draw_overview(const Scene *scene, Box box) {
    const Map *map = scene->frame->map;
    Vec2 size = vec_sub(box.high, box.low);
    if (!map || size.x < 1 || size.y < 1) return;
    Box whole = map_bounds(map);
    Vec2 span = vec_sub(whole.high, whole.low);
    Camera camera = {.centre = vec_lerp(whole.low, whole.high, 0.5),
                     .zoom = lesser(size.x / span.x, size.y / span.y),
                     .size = vec_add(box.low, box.high),
                     .scale = scene->camera->scale};
    Theme theme = *scene->theme;
    theme.wall = theme.wall_edge;
    Scene small = *scene;
    small.camera = &camera;
    small.theme = &theme;
    canvas_box(small.canvas, (Box){on_screen(&small, whole.low), on_screen(&small, whole.high)}, 0,
               theme.floor);
    scene_draw_cells(&small, map, whole);
    draw_blips(&small);
    draw_window_frame(&small, scene->camera);
}
