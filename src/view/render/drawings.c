#include "view/render/marks.h"

static const double LINES_AT_FULL_STRENGTH = 40; // agents; with more, the lines to targets grow fainter
static const double LINES_MOST = 1000;           // agents; with more, only those of the watched are drawn

bool scene_locate(const Scene *scene, uint32_t agent, Vec2 offset, Vec2 *at) {
    const Pose *pose = agent ? frame_find(scene->frame, agent) : NULL;
    *at = pose ? vec_add(pose->at, offset) : offset;
    return pose || !agent;
}

Color scene_color_of(const Scene *scene, const FrameDrawing *drawing) {
    if (drawing->has_team) return theme_team(scene->theme, drawing->team);
    return drawing->rgba ? color_from_rgba(drawing->rgba) : scene->theme->bright;
}

void scene_draw_drawings(const Scene *scene) {
    for (int i = 0; i < scene->frame->drawings.count; i++) {
        const FrameDrawing *drawing = &scene->frame->drawings.items[i];
        Vec2 from, to;
        if (!scene_shows(scene, drawing) || !scene_locate(scene, drawing->from_agent, drawing->from, &from) ||
            !scene_locate(scene, drawing->to_agent, drawing->to, &to))
            continue;
        Color color = scene_color_of(scene, drawing);
        double radius = drawing->amount * scene->camera->zoom, width = points(scene, 1.5);
        if (drawing->kind == DRAWING_LINE)
            canvas_line(scene->canvas, on_screen(scene, from), on_screen(scene, to), width, color);
        else if (drawing->kind == DRAWING_CIRCLE && drawing->filled)
            canvas_disc(scene->canvas, on_screen(scene, from), radius, color_faded(color, 0.35));
        else if (drawing->kind == DRAWING_CIRCLE)
            canvas_ring(scene->canvas, on_screen(scene, from), radius, width, color);
    }
}

// A line stops halfway, where that of an agent who is targeted back takes over, and goes on fainter.
void scene_draw_target_lines(const Scene *scene) {
    const Frame *frame = scene->frame;
    double faintness = sqrt(lesser(1, LINES_AT_FULL_STRENGTH / int_max(frame->poses.count, 1)));
    Audience audience = scene->shown.targets;
    if (audience == FOR_EVERYBODY && frame->poses.count > LINES_MOST) audience = FOR_WATCHED;
    for (const Pose *pose = frame->poses.items; pose < frame->poses.items + frame->poses.count; pose++) {
        if (!scene_details(scene, audience, pose->id, pose->target)) continue;
        const Pose *target = frame_find(frame, pose->target);
        if (!target) continue;
        double strength = audience == FOR_WATCHED ? 1 : faintness;
        Vec2 from = on_screen(scene, pose->at), to = on_screen(scene, target->at),
             middle = vec_lerp(from, to, 0.5);
        Color color = color_faded(theme_team(scene->theme, pose->team), strength);
        canvas_line(scene->canvas, from, middle, points(scene, 1.2), color_faded(color, 0.42));
        if (target->target != pose->id)
            canvas_line(scene->canvas, middle, to, points(scene, 1.2), color_faded(color, 0.2));
    }
}
