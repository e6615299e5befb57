#include "base/maths.h"
#include "map/walls.h"
#include "view/render/marks.h"

static void draw_anchor(const Scene *scene, const Shape *shape, const Pose *owner) {
    Vec2 at = on_screen(scene, vec_add(owner->at, shape->offset));
    double radius = clamp(scene->camera->zoom * 0.08, points(scene, 2), points(scene, 5));
    const Pose *holder = frame_find(scene->frame, shape->holder);
    if (!holder) {
        canvas_ring(scene->canvas, at, radius * 0.8, points(scene, 1),
                    color_faded(scene->theme->bright, 0.22));
        return;
    }
    Color color = theme_team(scene->theme, holder->team);
    canvas_line(scene->canvas, on_screen(scene, holder->at), at, points(scene, 1), color_faded(color, 0.3));
    canvas_disc(scene->canvas, at, radius, color_faded(color, 0.9));
}

// `share` of the way out from its owner; filled, or with an `outline` only that.
static void draw_area(const Scene *scene, const Shape *shape, const Pose *owner, double share, double outline,
                      Color color) {
    Vec2 at = on_screen(scene, owner->at);
    double zoom = scene->camera->zoom, reach = shape->reach * zoom * share;
    if (shape->width > 0)
        canvas_lane(scene->canvas, at, owner->heading, reach, shape->width * zoom, outline, color);
    else
        canvas_sector(scene->canvas, at, reach, owner->heading, shape->arc, outline, color);
}

// Spikes round the attacker, or a hazard's middle, so that it is not told by colour alone.
static void draw_spikes(const Scene *scene, const Pose *owner) {
    enum { SPIKES = 8 };
    Vec2 at = on_screen(scene, owner->at);
    double root = owner->radius * scene->camera->zoom + points(scene, 5);
    for (int i = 0; i < SPIKES; i++) {
        Vec2 way = vec_from_degrees(360.0 * (i + 0.5) / SPIKES), base = vec_along(at, way, root);
        Vec2 side = vec_scale(vec_right(way), points(scene, 4));
        canvas_triangle(scene->canvas, vec_along(base, way, points(scene, 11)), vec_add(base, side),
                        vec_sub(base, side), scene->theme->bad);
    }
}

// The danger box fills from the attacker outwards, and is full when the blow lands. One that can be jumped
// has a second line inside.
static void draw_danger(const Scene *scene, const Shape *shape, const Pose *owner) {
    Color color = shape->unblockable ? scene->theme->bad : scene->theme->startup;
    if (shape->unblockable) draw_spikes(scene, owner);
    draw_area(scene, shape, owner, 1, 0, color_faded(color, 0.08));
    draw_area(scene, shape, owner, owner->progress, 0, color_faded(color, 0.2));
    draw_area(scene, shape, owner, 1, points(scene, shape->unblockable ? 3 : 1.5), color_faded(color, 0.75));
    if (shape->low) draw_area(scene, shape, owner, 0.93, points(scene, 1), color_faded(color, 0.6));
}

// It is fainter where a limb shows the blow.
static void draw_hitbox(const Scene *scene, const Shape *shape, const Pose *owner) {
    Color color = color_mix(theme_team(scene->theme, owner->team), scene->theme->climax, 0.35);
    double strength = (1 - shape->fade) * (owner->striking ? 0.35 : 1);
    draw_area(scene, shape, owner, 1, 0, color_faded(color, 0.6 * strength));
    draw_area(scene, shape, owner, 1, points(scene, 1.5), color_faded(scene->theme->climax, strength));
}

// One that strikes again and again ripples outwards.
static void draw_lasting(const Scene *scene, const Shape *shape, const Pose *owner) {
    enum { RIPPLES = 3 };
    enum { RIPPLE_TICKS = 90 }; // that one takes to reach the edge
    Color color = color_faded(scene->theme->bad, 1 - shape->fade);
    draw_area(scene, shape, owner, 1, 0, color_faded(color, 0.3));
    draw_area(scene, shape, owner, 1, points(scene, 2), theme_team(scene->theme, owner->team));
    for (int i = 0; i < RIPPLES; i++) {
        double share = fmod(fabs(scene->now) / RIPPLE_TICKS + (double)i / RIPPLES, 1);
        draw_area(scene, shape, owner, share, points(scene, 1.5), color_faded(color, 1 - share * share));
    }
}

static void draw_guard(const Scene *scene, const Shape *shape, const Pose *owner) {
    canvas_arc(scene->canvas, on_screen(scene, owner->at),
               owner->radius * scene->camera->zoom + points(scene, 11), owner->heading, shape->arc,
               points(scene, 5), shape->parries ? scene->theme->startup : scene->theme->good);
}

// It ends at the walls, as sight does.
static void draw_view(const Scene *scene, const Shape *shape, const Pose *owner) {
    enum { RAYS = 180 };
    Vec2 corners[RAYS + 2] = {on_screen(scene, owner->at)};
    for (int i = 0; i <= RAYS; i++) {
        Vec2 way = vec_rotate(owner->heading, vec_from_degrees(shape->arc * ((double)i / RAYS - 0.5)));
        Vec2 end = vec_along(owner->at, way, shape->reach);
        double share = lesser(walls_raycast(scene->frame->map, owner->at, end), 1);
        corners[i + 1] = on_screen(scene, vec_lerp(owner->at, end, share));
    }
    canvas_polygon(scene->canvas, corners, COUNT_OF(corners), color_faded(scene->theme->bright, 0.05));
}

void scene_draw_shapes(const Scene *scene) {
    for (int i = 0; i < scene->frame->shapes.count; i++) {
        const Shape *shape = &scene->frame->shapes.items[i];
        Pose place = {
            .at = shape->offset, .heading = shape->heading, .progress = shape->progress, .team = shape->team};
        const Pose *owner = shape->owner ? frame_find(scene->frame, shape->owner) : &place;
        if (!owner || !is_detailed(scene, greater(owner->radius, shape->reach / 3))) continue;
        switch (shape->kind) {
        case SHAPE_DANGER_BOX: draw_danger(scene, shape, owner); break;
        case SHAPE_HITBOX: (shape->lasts ? draw_lasting : draw_hitbox)(scene, shape, owner); break;
        case SHAPE_GUARD: draw_guard(scene, shape, owner); break;
        case SHAPE_VIEW: draw_view(scene, shape, owner); break;
        default:
            if (scene->shown.anchors) draw_anchor(scene, shape, owner);
        }
    }
}
