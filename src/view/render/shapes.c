#include "base/maths.h"
#include "map/walls.h"
#include "view/render/marks.h"

// A free one is a ring on the floor, and a held one a cross.
static void draw_anchor(const Scene *scene, const Shape *shape, const Pose *owner) {
    Vec2 place = vec_add(owner->at, shape->offset), at = on_screen(scene, place);
    if (!scene_details(scene, scene->shown.anchors, shape->owner, shape->holder) ||
        (scene->frame->map && !walls_fit(scene->frame->map, place, 0.01)))
        return;
    double radius = clamp(scene->camera->zoom * 0.08, points(scene, 2), points(scene, 5));
    const Pose *holder = frame_find(scene->frame, shape->holder);
    if (!holder) {
        canvas_ring(scene->canvas, at, radius * 0.8, points(scene, 1),
                    color_faded(scene->theme->bright, 0.22));
        return;
    }
    Color color = theme_team(scene->theme, holder->team);
    canvas_line(scene->canvas, on_screen(scene, holder->at), at, points(scene, 1), color_faded(color, 0.3));
    for (int slope = -1; slope <= 1; slope += 2)
        canvas_line(scene->canvas, vec_along(at, vec(1, slope), -radius),
                    vec_along(at, vec(1, slope), radius), points(scene, 1.5), color_faded(color, 0.9));
}

enum { RAYS = 120 };
// Metres. A shorter sector is drawn whole, with a smooth edge, even beside a wall.
static const double CUT_FROM = 3;

// The share of the way from the owner that no wall hides.
static double open_share(const Scene *scene, const Pose *owner, Vec2 way, double reach) {
    const Map *map = scene->frame->map;
    return map ? lesser(walls_raycast(map, owner->at, vec_along(owner->at, way, reach)), 1) : 1;
}

// Fills in the RAYS + 2 corners, in pixels, of what walls leave of a sector. False if they leave it whole.
static bool cut_sector(const Scene *scene, const Pose *owner, double reach, double arc, Vec2 *corners) {
    bool is_cut = false;
    corners[0] = on_screen(scene, owner->at);
    for (int i = 0; i <= RAYS; i++) {
        Vec2 way = vec_rotate(owner->heading, vec_from_degrees(arc * ((double)i / RAYS - 0.5)));
        double share = open_share(scene, owner, way, reach);
        corners[i + 1] = on_screen(scene, vec_along(owner->at, way, reach * share));
        is_cut |= share < 1;
    }
    return is_cut;
}

static void draw_sector(const Scene *scene, const Pose *owner, double reach, double arc, double outline,
                        Color color) {
    Vec2 corners[RAYS + 2];
    bool may_be_cut = scene->frame->map && reach > greater(CUT_FROM, map_room(scene->frame->map, owner->at));
    if (!may_be_cut || !cut_sector(scene, owner, reach, arc, corners)) {
        canvas_sector(scene->canvas, on_screen(scene, owner->at), reach * scene->camera->zoom, owner->heading,
                      arc, outline, color);
    } else if (outline == 0) {
        canvas_polygon(scene->canvas, corners, RAYS + 2, color);
    } else {
        int spokes = arc < 360;
        for (int i = 1 - spokes; i <= RAYS + spokes; i++)
            canvas_line(scene->canvas, corners[i], corners[(i + 1) % (RAYS + 2)], outline, color);
    }
}

// `share` of the way out from its owner; filled, or with an `outline` only that. Walls stop it, as they stop
// blows and shots.
static void draw_area(const Scene *scene, const Shape *shape, const Pose *owner, double share, double outline,
                      Color color) {
    if (shape->width <= 0) {
        draw_sector(scene, owner, shape->reach * share, shape->arc, outline, color);
        return;
    }
    double zoom = scene->camera->zoom,
           reach = shape->reach * open_share(scene, owner, owner->heading, shape->reach);
    canvas_lane(scene->canvas, on_screen(scene, owner->at), owner->heading, reach * zoom * share,
                shape->width * zoom, outline, color);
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

// What only helps is no danger, so it is a plain green outline.
static void draw_help(const Scene *scene, const Shape *shape, const Pose *owner) {
    double strength = shape->kind == SHAPE_DANGER_BOX ? 0.5 * owner->progress : 1 - shape->fade;
    draw_area(scene, shape, owner, 1, points(scene, 1.5), color_faded(scene->theme->good, strength));
}

static void draw_guard(const Scene *scene, const Shape *shape, const Pose *owner) {
    canvas_arc(scene->canvas, on_screen(scene, owner->at),
               owner->radius * scene->camera->zoom + points(scene, 11), owner->heading, shape->arc,
               points(scene, 5), shape->parries ? scene->theme->startup : scene->theme->good);
}

// It ends at the walls, as sight does.
static void draw_view(const Scene *scene, const Shape *shape, const Pose *owner) {
    Vec2 corners[RAYS + 2];
    cut_sector(scene, owner, shape->reach, shape->arc, corners);
    canvas_polygon(scene->canvas, corners, COUNT_OF(corners), color_faded(scene->theme->bright, 0.05));
}

static void draw_shape(const Scene *scene, const Shape *shape, const Pose *owner) {
    switch (shape->kind) {
    case SHAPE_DANGER_BOX: (shape->helps ? draw_help : draw_danger)(scene, shape, owner); break;
    case SHAPE_HITBOX:
        (shape->helps ? draw_help : shape->lasts ? draw_lasting : draw_hitbox)(scene, shape, owner);
        break;
    case SHAPE_GUARD: draw_guard(scene, shape, owner); break;
    case SHAPE_VIEW: draw_view(scene, shape, owner); break;
    default: draw_anchor(scene, shape, owner);
    }
}

void scene_draw_shapes(const Scene *scene) {
    for (int i = 0; i < scene->frame->shapes.count; i++) {
        const Shape *shape = &scene->frame->shapes.items[i];
        Pose place = {
            .at = shape->offset, .heading = shape->heading, .progress = shape->progress, .team = shape->team};
        const Pose *owner = shape->owner ? frame_find(scene->frame, shape->owner) : &place;
        if (!owner || !is_detailed(scene, greater(owner->radius, shape->reach / 3))) continue;
        double extent = (shape->reach + shape->width + vec_length(shape->offset)) * scene->camera->zoom;
        if (camera_sees(scene->camera, on_screen(scene, owner->at), extent + points(scene, 200)))
            draw_shape(scene, shape, owner);
    }
}
