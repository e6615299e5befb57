#include "view/render/marks.h"

// Beyond this many infected in sight, their ranges would only be a haze, and a slow one.
enum { RANGES_MOST = 600 };

Color scene_pathogen_color(const Scene *scene, int pathogen) {
    int32_t own = scene->frame->pathogens.items[pathogen].color;
    return own >= 0 ? (Color){(uint32_t)own, 1} : scene->theme->pathogens[pathogen % THEME_PATHOGENS];
}

Color scene_body_color(const Scene *scene, const Pose *pose) {
    Color team = theme_team(scene->theme, pose->team);
    if (pose->level <= 0) return team;
    return color_mix(team, scene_pathogen_color(scene, pose->pathogen),
                     pose->team == NO_TEAM ? sqrt(pose->level) : 0.55 * pose->level);
}

static void draw_heat(const Scene *scene, int pathogen) {
    const Census *census = &scene->frame->census;
    const uint16_t *counts = census->infections[pathogen];
    int most = 3;
    for (int i = 0; i < CENSUS_SIDE * CENSUS_SIDE; i++)
        most = int_max(most, counts[i]);
    for (int row = 0; row < CENSUS_SIDE; row++) {
        for (int column = 0; column < CENSUS_SIDE; column++) {
            double share = (double)counts[row * CENSUS_SIDE + column] / most;
            if (share == 0) continue;
            Box cell = {on_screen(scene, vec_along(census->corner, vec(column, row), census->cell)),
                        on_screen(scene, vec_along(census->corner, vec(column + 1, row + 1), census->cell))};
            canvas_box(scene->canvas, cell, 0,
                       color_faded(scene_pathogen_color(scene, pathogen), 0.08 + 0.6 * share));
        }
    }
}

static void draw_emitter(const Scene *scene, const FrameEmitter *emitter) {
    Vec2 at = on_screen(scene, emitter->at);
    Color color = scene_pathogen_color(scene, emitter->pathogen);
    double range = emitter->range * scene->camera->zoom, pulse = fmod(scene->now / 90, 1);
    canvas_ring(scene->canvas, at, range, points(scene, 1), color_faded(color, 0.4));
    canvas_ring(scene->canvas, at, range * pulse, points(scene, 1.5), color_faded(color, 0.5 * (1 - pulse)));
    canvas_disc(scene->canvas, at, points(scene, 3), color);
}

// The thick end is at whoever caught it.
static void draw_link(const Scene *scene, const Pose *pose, Color color) {
    const Pose *source = pose->infected_by ? frame_find(scene->frame, pose->infected_by) : NULL;
    if (!source) return;
    Vec2 from = on_screen(scene, source->at), to = on_screen(scene, pose->at);
    canvas_line(scene->canvas, from, to, points(scene, 1), color_faded(color, 0.55));
    canvas_line(scene->canvas, vec_lerp(from, to, 0.7), to, points(scene, 2.5), color_faded(color, 0.7));
}

void scene_draw_contagion(const Scene *scene) {
    const Frame *frame = scene->frame;
    for (int i = 0; scene->shown.heat && i < int_min(frame->pathogens.count, CENSUS_PATHOGENS); i++)
        draw_heat(scene, i);
    for (int i = 0; i < int_min(frame->emitters.count, RANGES_MOST); i++)
        draw_emitter(scene, &frame->emitters.items[i]);
    for (int i = 0, ranges = 0; (scene->shown.ranges || scene->shown.links) && i < frame->poses.count; i++) {
        const Pose *pose = &frame->poses.items[i];
        Vec2 at = on_screen(scene, pose->at);
        double range = pose->range * scene->camera->zoom;
        if (!pose->infected || !camera_sees(scene->camera, at, range)) continue;
        Color color = scene_pathogen_color(scene, pose->pathogen);
        if (scene->shown.ranges && ranges++ < RANGES_MOST)
            canvas_ring(scene->canvas, at, range, points(scene, 1), color_faded(color, 0.3));
        if (scene->shown.links) draw_link(scene, pose, color);
    }
}
