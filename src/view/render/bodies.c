// The agents: as figures from near by, as discs in a great crowd, and as dots from afar.
#include "base/maths.h"
#include "view/render/marks.h"

enum { FIGURES_MOST = 300 };           // in sight at once; more would be slow, and only a blur
static const double FIGURE_POINTS = 5; // of radius, below which no part could be made out

static Vec2 body_centre(const Scene *scene, const Pose *pose) {
    return on_screen(scene, drawn_centre(pose));
}

static double body_radius(const Scene *scene, const Pose *pose) {
    return drawn_radius(pose) * scene->camera->zoom;
}

// The robot's own colour is a band across its back, so that the team's still fills the body.
static void draw_disc(const Scene *scene, const Pose *pose, Vec2 at, double radius) {
    const Theme *theme = scene->theme;
    Color team = scene_body_color(scene, pose);
    if (pose->phase == PHASE_STUNNED || pose->invulnerable)
        team = color_mix(team, theme->floor, pose->invulnerable ? 0.65 : 0.35);
    canvas_disc(scene->canvas, at, radius, color_mix(team, theme->outline, 0.55));
    canvas_disc(scene->canvas, at, radius - greater(points(scene, 1), radius * 0.1), team);
    int32_t own = scene->frame->robots.items[pose->robot].color;
    if (own >= 0)
        canvas_arc(scene->canvas, at, radius * 0.68, vec_scale(pose->heading, -1), 110, radius * 0.2,
                   (Color){(uint32_t)own, 1});
    Vec2 base = vec_along(at, pose->heading, radius * 0.25),
         side = vec_scale(vec_right(pose->heading), radius * 0.42);
    canvas_triangle(scene->canvas, vec_along(at, pose->heading, radius * 0.95), vec_add(base, side),
                    vec_sub(base, side), theme->bright);
}

// It shows the disc that collides, and the team of a figure that is an image.
static void draw_footprint(const Scene *scene, const Pose *pose) {
    Color team = scene_body_color(scene, pose);
    Vec2 at = on_screen(scene, pose->at);
    canvas_shape(scene->canvas, &at, 1, false,
                 (Ink){color_faded(color_mix(team, scene->theme->outline, 0.6), 0.9), color_faded(team, 0.9),
                       2 * (pose->radius * scene->camera->zoom - points(scene, 1)), points(scene, 1)});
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

// A danger box lies under the bodies, where a crowd hides it, so an arrow says whom a blow is for. It keeps
// to the right, which parts those of two who attack each other.
static void draw_intent(const Scene *scene, const Pose *pose) {
    static const double NEAR =
        2; // metres beyond its reach, past which a dash would draw a line across the arena
    const Pose *victim = frame_find(scene->frame, pose->animation.victim);
    bool is_blow = pose->animation.kind == ANIMATION_SWING || pose->animation.kind == ANIMATION_THRUST;
    if (!victim || !is_blow || vec_distance(pose->at, victim->at) > pose->animation.reach + NEAR) return;
    Vec2 way = vec_unit(vec_sub(victim->at, pose->at), pose->heading), side = vec_right(way);
    double size = clamp(body_radius(scene, pose) * 0.32, points(scene, 3), points(scene, 7));
    Vec2 tail =
        vec_along(vec_along(body_centre(scene, pose), way, 0.55 * body_radius(scene, pose)), side, size);
    Vec2 tip =
        vec_along(vec_along(body_centre(scene, victim), way, -0.6 * body_radius(scene, victim)), side, size);
    Vec2 neck = vec_along(tip, way, -2 * size);
    Vec2 corners[] = {tail, vec_along(neck, side, size * 0.35), vec_along(neck, side, size),
                      tip,  vec_along(neck, side, -size),       vec_along(neck, side, size * -0.35)};
    canvas_shape(scene->canvas, corners, COUNT_OF(corners), true,
                 (Ink){scene->theme->startup, scene->theme->outline, points(scene, 0.5), points(scene, 1)});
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

static bool is_in_sight(const Scene *scene, const Pose *pose) {
    return camera_sees(scene->camera, body_centre(scene, pose),
                       4 * body_radius(scene, pose) + points(scene, 20));
}

static bool has_room_for_parts(const Scene *scene, double radius) {
    return radius * scene->camera->zoom >= points(scene, FIGURE_POINTS);
}

// Draws the dots, and lists those who are large enough for more.
static void draw_dots(const Scene *scene, IntList *others) {
    for (int i = 0; i < scene->frame->poses.count; i++) {
        const Pose *pose = &scene->frame->poses.items[i];
        if (!is_in_sight(scene, pose)) continue;
        if (is_detailed(scene, pose->radius))
            LIST_PUSH(*others, i);
        else
            draw_dot(scene, pose, body_centre(scene, pose), body_radius(scene, pose));
    }
}

static void draw_dead(const Scene *scene, const JournalEntry *death, bool as_figure) {
    double share = greater(0, scene->now - (double)death->tick - 1) / (FRAME_EVENT_TICKS - 1);
    if (share >= 1) return;
    if (as_figure && has_room_for_parts(scene, death->agent.radius))
        scene_draw_fallen(scene, death, share);
    else
        canvas_disc(scene->canvas, on_screen(scene, death->agent.at),
                    death->agent.radius * scene->camera->zoom * (1 - share),
                    color_faded(theme_team(scene->theme, death->agent.team), 0.6 * (1 - share)));
}

// Whoever is attacking comes after the others, so that no weapon passes under its victim.
typedef enum { LAYER_FLOOR, LAYER_BODIES, LAYER_ATTACKERS, LAYER_GAUGES, LAYER_INTENTS, LAYERS } Layer;

static void draw_layer(const Scene *scene, const Pose *pose, Layer layer, bool as_figure) {
    Vec2 at = body_centre(scene, pose);
    double radius = body_radius(scene, pose);
    if (layer == LAYER_FLOOR) {
        if (as_figure || pose->height > 0) draw_footprint(scene, pose);
        if (pose->phase != PHASE_STUNNED) draw_phase(scene, pose, at, radius);
    } else if (layer == LAYER_GAUGES) {
        if (pose->phase == PHASE_STUNNED) draw_phase(scene, pose, at, radius);
        if (pose->infected) draw_infection(scene, pose, at, radius);
        draw_health(scene, pose, at, radius);
    } else if (layer == LAYER_INTENTS) {
        if (as_figure && pose->phase == PHASE_STARTUP) draw_intent(scene, pose);
    } else if ((layer == LAYER_ATTACKERS) == (pose->committed || pose->height > 0)) {
        (as_figure ? scene_draw_figure : draw_disc)(scene, pose, at, radius);
    }
}

void scene_draw_agents(const Scene *scene) {
    const Frame *frame = scene->frame;
    IntList detailed = {0};
    draw_dots(scene, &detailed);
    bool are_few = detailed.count <= FIGURES_MOST;
    for (int i = 0; i < frame->events.count; i++)
        if (frame->events.items[i].kind == EVENT_DEATH) draw_dead(scene, &frame->events.items[i], are_few);
    for (Layer layer = LAYER_FLOOR; layer < LAYERS; layer++) {
        for (int i = 0; i < detailed.count; i++) {
            const Pose *pose = &frame->poses.items[detailed.items[i]];
            draw_layer(scene, pose, layer, are_few && has_room_for_parts(scene, pose->radius));
        }
    }
    LIST_FREE(detailed);
}
