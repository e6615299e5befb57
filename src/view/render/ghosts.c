#include "base/maths.h"
#include "view/render/marks.h"

// Nearer than this to its agent, in metres, a ghost would only blur it.
static const double ALIKE = 0.05;

static Color phase_color(const Theme *theme, const Sample *ghost, Color otherwise) {
    const Color colors[] = {otherwise, theme->startup, theme->climax, theme->recovery, theme->stunned};
    return ghost->marks & MARK_COMMITTED || ghost->phase == PHASE_STUNNED ? colors[ghost->phase] : otherwise;
}

// Hollow and dashed, with its health as a filled core and a thread to who it has become.
static void draw_ghost(const Scene *scene, const Sample *ghost, Vec2 place, const Pose *living) {
    Vec2 at = on_screen(scene, place), heading = vec_unit(vec(ghost->heading_x, ghost->heading_y), vec(1, 0));
    double radius = greater(ghost->radius * scene->camera->zoom, 1);
    Color team = theme_team(scene->theme, ghost->team), edge = phase_color(scene->theme, ghost, team);
    if (!camera_sees(scene->camera, at, radius)) return;
    canvas_disc(scene->canvas, at, radius * sqrt(ghost->health / 100.0), color_faded(team, 0.18));
    if (!is_detailed(scene, ghost->radius)) return;
    if (living)
        canvas_line(scene->canvas, at, on_screen(scene, living->at), points(scene, 1),
                    color_faded(team, 0.2));
    for (int dash = 0; dash < 8; dash++)
        canvas_arc(scene->canvas, at, radius, vec_rotate(heading, vec_from_degrees(45 * dash)), 24,
                   points(scene, 1.6), color_faded(edge, 0.85));
    canvas_line(scene->canvas, vec_along(at, heading, radius * 0.45), vec_along(at, heading, radius),
                points(scene, 2), color_faded(edge, 0.85));
}

void scene_draw_ghosts(const Scene *scene) {
    Tick tick = scene->frame->tick;
    const Moment *moment = trace_at(scene->ghosts, tick), *before = trace_at(scene->ghosts, tick - 1);
    for (int i = 0; moment && i < moment->samples.count; i++) {
        const Sample *ghost = &moment->samples.items[i], *earlier = moment_find(before, ghost->id);
        const Pose *living = frame_find(scene->frame, ghost->id);
        Vec2 place = vec(ghost->x, ghost->y);
        if (earlier) place = vec_lerp(place, vec(earlier->x, earlier->y), (double)tick - scene->now);
        if (!living || vec_distance(living->at, place) > ALIKE) draw_ghost(scene, ghost, place, living);
    }
}
