#include "base/maths.h"
#include "sim/body/figure.h"
#include "view/render/marks.h"

static Vec2 body_centre(const Scene *scene, const Pose *pose) {
    return on_screen(scene, drawn_centre(pose));
}

static double body_radius(const Scene *scene, const Pose *pose) {
    return drawn_radius(pose) * scene->camera->zoom;
}

static void draw_arrow(const Scene *scene, Vec2 at, Vec2 heading, double from, double to, double half_width,
                       Color color) {
    Vec2 base = vec_along(at, heading, from), side = vec_scale(vec_right(heading), half_width);
    canvas_triangle(scene->canvas, vec_along(at, heading, to), vec_add(base, side), vec_sub(base, side),
                    color);
}

// The shoulders show which way the body faces, and the nose where the head has been turned.
static void draw_head(const Scene *scene, const Pose *pose, Vec2 at, double radius) {
    const Theme *theme = scene->theme;
    Vec2 across = vec_scale(vec_right(pose->heading), radius * 0.62),
         gaze = vec_rotate(pose->heading, vec_from_degrees(pose->head_yaw));
    canvas_line(scene->canvas, vec_add(at, across), vec_sub(at, across), radius * 0.42,
                color_faded(theme->outline, 0.4));
    Vec2 centre = vec_along(at, gaze, radius * (0.16 - 0.6 * vec_from_degrees(pose->head_pitch).y));
    double head = radius * FIGURE_HEAD_RADIUS / FIGURE_RADIUS;
    draw_arrow(scene, centre, gaze, head * 0.3, head * 2.05, head * 0.95, theme->outline);
    canvas_disc(scene->canvas, centre, head * 1.15, theme->outline);
    draw_arrow(scene, centre, gaze, head * 0.4, head * 1.8, head * 0.72, theme->bright);
    canvas_disc(scene->canvas, centre, head, theme->bright);
}

static void draw_body(const Scene *scene, const Pose *pose, Vec2 at, double radius) {
    const Theme *theme = scene->theme;
    Color team = scene_body_color(scene, pose);
    if (pose->phase == PHASE_STUNNED || pose->invulnerable)
        team = color_mix(team, theme->floor, pose->invulnerable ? 0.65 : 0.35);

    canvas_disc(scene->canvas, at, radius, color_mix(team, theme->outline, 0.55));
    canvas_disc(scene->canvas, at, radius - greater(points(scene, 1), radius * 0.1), team);
    // The robot's own colour is a band across its back, so that the team's still fills the body.
    int32_t own = scene->frame->robots.items[pose->robot].color;
    if (own >= 0)
        canvas_arc(scene->canvas, at, radius * 0.68, vec_scale(pose->heading, -1), 110, radius * 0.2,
                   (Color){(uint32_t)own, 1});
    if (pose->has_neck)
        draw_head(scene, pose, at, radius);
    else
        draw_arrow(scene, at, pose->heading, radius * 0.25, radius * 0.95, radius * 0.42, theme->bright);
}

static void draw_limb(const Scene *scene, const FrameLimb *limb, const Pose *pose) {
    Vec2 feet = body_centre(scene, pose);
    double zoom = scene->camera->zoom, width = pose->radius * zoom * (limb->foot ? 0.4 : 0.3);
    Vec2 root = vec_along(feet, vec3_ground(limb->bones.root), zoom),
         joint = vec_along(feet, vec3_ground(limb->bones.joint), zoom);
    Vec2 tip = vec_along(feet, vec3_ground(limb->bones.tip), zoom);
    Color team = theme_team(scene->theme, pose->team);
    for (int layer = 0; layer < 2; layer++) {
        double edge = layer == 0 ? points(scene, 3) : 0;
        Color color = layer == 0 ? scene->theme->outline : color_mix(team, scene->theme->bright, 0.25);
        canvas_line(scene->canvas, root, joint, width + edge, color);
        canvas_line(scene->canvas, joint, tip, width * 0.85 + edge, color);
        canvas_disc(scene->canvas, tip, width * 0.8 + edge / 2,
                    layer == 0 ? color : color_mix(team, scene->theme->bright, 0.7));
    }
}

// Each phase has a form of its own as well as a colour: closing, whole, opening, and whirling dashes.
static void draw_phase(const Scene *scene, const Pose *pose, Vec2 at, double body) {
    const Theme *theme = scene->theme;
    double radius = body + points(scene, 3), width = points(scene, 2.5);
    if (pose->phase == PHASE_STUNNED) {
        for (int dash = 0; dash < 4; dash++)
            canvas_arc(scene->canvas, at, radius, vec_from_degrees(scene->now * 9 + dash * 90), 40, width,
                       theme->stunned);
    }
    if (!pose->committed) return;
    if (pose->phase == PHASE_STARTUP)
        canvas_arc(scene->canvas, at, radius, pose->heading, 360 * pose->progress, width, theme->startup);
    if (pose->phase == PHASE_CLIMAX) canvas_ring(scene->canvas, at, radius, width, theme->climax);
    if (pose->phase == PHASE_RECOVERY)
        canvas_arc(scene->canvas, at, radius, pose->heading, 360 * (1 - pose->progress), width,
                   theme->recovery);
}

static void draw_bar(const Scene *scene, Box bar, double amount, double full, Color color) {
    double height = bar.high.y - bar.low.y;
    canvas_box(scene->canvas, box_grown(bar, points(scene, 1)), height, scene->theme->outline);
    canvas_box(scene->canvas, bar, height, scene->theme->health_lost);
    bar.high.x = bar.low.x + (bar.high.x - bar.low.x) * clamp(amount / greater(full, 1e-9), 0, 1);
    canvas_box(scene->canvas, bar, height, color);
}

// The hero and the watched show all their gauges, and others only health that they have lost. In a crowd,
// bars above the bodies would hide the fight, so there it lies on the body itself.
static void draw_health(const Scene *scene, const Pose *pose, Vec2 at, double radius) {
    enum { CROWD = 30 };
    bool is_crowd = scene->frame->poses.count > CROWD;
    bool in_full = pose->id == scene->frame->hero || scene_watches(scene, pose->id) ||
                   (scene->shown.labels == FOR_EVERYBODY && !is_crowd);
    is_crowd &= !in_full;
    Span meters = in_full ? frame_meters_of(scene->frame, pose->id) : (Span){0};
    bool is_needed = pose->health < pose->full_health || (in_full && pose->team != NO_TEAM);
    if (!is_needed && meters.first == meters.end) return;
    double half = is_crowd ? radius * 0.7 : clamp(radius, points(scene, 9), points(scene, 40));
    double bottom = is_crowd ? at.y - radius * 0.6 : at.y - radius - points(scene, 7);
    for (int i = meters.end - 1; i >= meters.first; i--, bottom -= points(scene, 4)) {
        const FrameMeter *meter = &scene->frame->meters.items[i];
        Color color = meter->color >= 0 ? (Color){(uint32_t)meter->color, 1}
                                        : scene->theme->pathogens[(i - meters.first) % THEME_PATHOGENS];
        draw_bar(scene, (Box){{at.x - half, bottom - points(scene, 3)}, {at.x + half, bottom}}, meter->value,
                 meter->most, color);
    }
    Box bar = {{at.x - half, bottom - points(scene, in_full ? 4 : 2)}, {at.x + half, bottom}};
    draw_bar(scene, bar, pose->health, pose->full_health, scene->theme->health);
}

// A halo, so that infection is not told by colour alone.
static void draw_infection(const Scene *scene, const Pose *pose, Vec2 at, double radius) {
    canvas_ring(scene->canvas, at, radius * 1.25 + points(scene, 1.5), points(scene, 1),
                scene_pathogen_color(scene, pose->pathogen));
}

static void draw_dot(const Scene *scene, const Pose *pose, Vec2 at, double radius) {
    Color halo = pose->infected && radius >= 2 ? scene_pathogen_color(scene, pose->pathogen) : (Color){0};
    canvas_dot(scene->canvas, at, greater(radius, 1), scene_body_color(scene, pose), halo);
}

static void draw_poses(const Scene *scene, bool gauges) {
    for (int i = 0; i < scene->frame->poses.count; i++) {
        const Pose *pose = &scene->frame->poses.items[i];
        if (gauges && !is_detailed(scene, pose->radius)) continue;
        Vec2 at = body_centre(scene, pose);
        double radius = body_radius(scene, pose);
        if (!camera_sees(scene->camera, at, radius + points(scene, 20))) continue;
        if (!is_detailed(scene, pose->radius)) {
            draw_dot(scene, pose, at, radius);
        } else if (gauges) {
            draw_phase(scene, pose, at, radius);
            if (pose->infected) draw_infection(scene, pose, at, radius);
            draw_health(scene, pose, at, radius);
        } else {
            double shadow = pose->radius * scene->camera->zoom;
            canvas_disc(scene->canvas, vec_add(on_screen(scene, pose->at), vec(0, shadow * 0.18)),
                        shadow * 1.08, scene->theme->shadow);
            draw_body(scene, pose, at, radius);
        }
    }
}

void scene_draw_agents(const Scene *scene) {
    draw_poses(scene, false);
    for (int i = 0; i < scene->frame->limbs.count; i++) {
        const Pose *pose = frame_find(scene->frame, scene->frame->limbs.items[i].owner);
        if (!pose || !is_detailed(scene, pose->radius)) continue;
        draw_limb(scene, &scene->frame->limbs.items[i], pose);
        // A leg comes from under its own body, and still lands on top of its victim's.
        if (scene->frame->limbs.items[i].foot)
            draw_body(scene, pose, body_centre(scene, pose), body_radius(scene, pose));
    }
    draw_poses(scene, true);
}
