// An agent as an articulated figure: the parts of its look, hung on its stance.
#include "base/maths.h"
#include "view/render/marks.h"
#include "view/render/stances.h"

static const Vec2 SHOULDER = {0, 0.68}, HIP = {0, 0.3}; // the right ones, in body radii
static const double ARM_BONE = 0.5;                     // body radii

typedef struct {
    const Scene *scene;
    const Look *look;
    Vec2 centre, forward; // in pixels; `forward` is one body radius long
    Color team;
    double dimness; // how far its colours have gone towards the floor's
    double alpha;
} Rig;

// The axes of a part, in pixels.
typedef struct {
    Vec2 origin, x, y;
} Axes;

static Vec2 place(const Rig *rig, Vec2 point) {
    return vec_add(rig->centre, vec_rotate(point, rig->forward));
}

static Axes axes_at(const Rig *rig, Vec2 point, double degrees, Vec2 scale) {
    Vec2 x = vec_rotate(rig->forward, vec_from_degrees(degrees));
    return (Axes){place(rig, point), vec_scale(x, scale.x), vec_scale(vec_right(x), scale.y)};
}

static Vec2 within(Axes axes, Vec2 point) {
    return vec_along(vec_along(axes.origin, axes.x, point.x), axes.y, point.y);
}

static Color color_of(const Rig *rig, Paint paint) {
    const Theme *theme = rig->scene->theme;
    Color color = paint.shade == SHADE_OWN     ? (Color){paint.rgb, 1}
                  : paint.shade == SHADE_LIGHT ? color_mix(rig->team, theme->bright, 0.5)
                  : paint.shade == SHADE_DARK  ? color_mix(rig->team, theme->outline, 0.3)
                                               : rig->team;
    return color_faded(color_mix(color, theme->floor, rig->dimness), rig->alpha);
}

static Ink ink_of(const Rig *rig, Paint paint, double width, bool is_flat) {
    double edge = clamp(vec_length(rig->forward) * 0.06, 0.6, points(rig->scene, 2));
    return (Ink){color_of(rig, paint), color_faded(rig->scene->theme->outline, rig->alpha),
                 width > 0 ? greater(width, 1) : 0, is_flat ? 0 : edge};
}

static void draw_image(const Rig *rig, const Piece *piece, Axes axes) {
    Vec2 size = vec_sub(piece->points[1], piece->points[0]);
    Vec2 middle = within(axes, vec_along(piece->points[0], size, 0.5));
    if (piece->quarter_turns < 0) {
        double scale = vec_length(axes.y);
        axes = (Axes){middle, {rig->forward.x < 0 ? -scale : scale, 0}, {0, scale}};
    }
    for (int i = 0; i < piece->quarter_turns; i++)
        axes = (Axes){middle, axes.y, vec_scale(axes.x, -1)};
    Vec2 across = vec_scale(axes.x, size.x), down = vec_scale(axes.y, size.y);
    const Scene *scene = rig->scene;
    canvas_image(scene->canvas, wardrobe_image(scene->wardrobe, scene->frame, piece->image),
                 vec_along(middle, vec_add(across, down), -0.5), across, down,
                 rig->alpha * (1 - rig->dimness));
}

static void draw_part(const Rig *rig, Mount mount, Axes axes) {
    const Part *part = &rig->look->parts[mount];
    for (int i = 0; i < part->pieces.count; i++) {
        const Piece *piece = &part->pieces.items[i];
        Vec2 corners[CANVAS_CORNERS_MOST];
        for (int corner = 0; corner < piece->count; corner++)
            corners[corner] = within(axes, piece->points[corner]);
        if (piece->image)
            draw_image(rig, piece, axes);
        else
            canvas_shape(rig->scene->canvas, corners, piece->count, piece->is_filled,
                         ink_of(rig, piece->paint, piece->width * vec_length(axes.y), piece->is_flat));
    }
}

static void draw_limb(const Rig *rig, Vec2 root, Vec2 joint, Vec2 tip, double thickness) {
    double width = rig->look->arm_width * thickness * vec_length(rig->forward);
    Vec2 corners[] = {place(rig, root), place(rig, joint), place(rig, tip)};
    if (width > 0)
        canvas_shape(rig->scene->canvas, corners, 3, false, ink_of(rig, rig->look->arms, width, false));
}

static Vec2 on_body(const Stance *stance, Vec2 point, double side) {
    Vec2 turned = vec_rotate(vec(point.x, point.y * side), vec_from_degrees(stance->twist));
    return vec_along(stance->lean, turned, 1 - stance->crouch);
}

// It bends outwards, as far as the bones leave it room to.
static Vec2 elbow_between(Vec2 shoulder, Vec2 hand, double side) {
    double half = vec_distance(shoulder, hand) / 2;
    Vec2 outwards = vec_scale(vec_right(vec_unit(vec_sub(hand, shoulder), vec(1, 0))), side);
    return vec_along(vec_lerp(shoulder, hand, 0.5), outwards,
                     0.7 * sqrt(greater(ARM_BONE * ARM_BONE - half * half, 0)));
}

// A limb that follows its action's keys, in the figure's own axes.
typedef struct {
    int side; // 0 for the right and 1 for the left, or -1 for none
    bool is_leg;
    Vec2 joint, tip;
} KeyedLimb;

static void draw_legs(const Rig *rig, const Stance *stance, KeyedLimb keyed) {
    for (int side = 0; side < 2; side++) {
        double sign = 1 - 2 * side;
        bool kicks = keyed.is_leg && keyed.side == side;
        Vec2 hip = on_body(stance, HIP, sign), foot = kicks ? keyed.tip : stance->feet[side];
        if (vec_distance(hip, foot) > 0.6)
            draw_limb(rig, hip, kicks ? keyed.joint : vec_lerp(hip, foot, 0.5), foot, 1.25);
        double size = kicks ? 1.3 : 1;
        draw_part(rig, MOUNT_FOOT, axes_at(rig, foot, 0, vec(size, size * sign)));
    }
}

static void draw_figure(const Rig *rig, Stance stance, KeyedLimb keyed) {
    double size = 1 - stance.crouch;
    draw_legs(rig, &stance, keyed);
    for (int side = 0; side < 2; side++) {
        Hand *hand = &stance.hands[side];
        Vec2 shoulder = on_body(&stance, SHOULDER, 1 - 2 * side);
        bool strikes = !keyed.is_leg && keyed.side == side;
        if (strikes) *hand = (Hand){keyed.tip, vec_degrees(vec_sub(keyed.tip, keyed.joint)), 0};
        draw_limb(rig, shoulder, strikes ? keyed.joint : elbow_between(shoulder, hand->at, 1 - 2 * side),
                  hand->at, 1);
    }
    draw_part(rig, MOUNT_BODY, axes_at(rig, stance.lean, stance.twist, vec(size, size)));
    for (int side = 1; side >= 0; side--) {
        const Hand *hand = &stance.hands[side];
        draw_part(rig, (Mount)(MOUNT_RIGHT + side),
                  axes_at(rig, hand->at, hand->angle, vec(1 + hand->stretch, 1 - 2 * side)));
    }
    draw_part(rig, MOUNT_HEAD,
              axes_at(rig, vec_add(stance.lean, stance.head), stance.head_turn, vec(size, size)));
}

static Vec2 in_own_axes(const Pose *pose, Vec3 point) {
    Vec2 ground = vec_scale(vec3_ground(point), 1 / greater(pose->radius, RADIUS_LEAST));
    return vec(vec_dot(ground, pose->heading), vec_cross(pose->heading, ground));
}

static KeyedLimb keyed_limb(const Frame *frame, const Pose *pose) {
    for (int i = 0; pose->striking && i < frame->limbs.count; i++) {
        const FrameLimb *limb = &frame->limbs.items[i];
        if (limb->owner == pose->id)
            return (KeyedLimb){in_own_axes(pose, limb->bones.root).y < 0, limb->foot,
                               in_own_axes(pose, limb->bones.joint), in_own_axes(pose, limb->bones.tip)};
    }
    return (KeyedLimb){.side = -1};
}

static bool has_image(const Part *part) {
    for (int i = 0; i < part->pieces.count; i++)
        if (part->pieces.items[i].image) return true;
    return false;
}

void scene_draw_figure(const Scene *scene, const Pose *pose, Vec2 at, double radius) {
    Rig rig = {scene,
               wardrobe_look(scene->wardrobe, scene->frame, pose->robot),
               at,
               vec_scale(pose->heading, radius),
               scene_body_color(scene, pose),
               pose->invulnerable             ? 0.5
               : pose->phase == PHASE_STUNNED ? 0.25
                                              : 0,
               1};
    draw_figure(&rig, stance_of(pose, rig.look, scene->now), keyed_limb(scene->frame, pose));
    // A picture has no team's colour, and may hide all of the disc that has.
    if (has_image(&rig.look->parts[MOUNT_BODY]))
        canvas_ring(scene->canvas, at, radius, clamp(radius / 10, 1.5, points(scene, 3)), rig.team);
}

void scene_draw_fallen(const Scene *scene, const JournalEntry *death, double share) {
    const Party *dead = &death->agent;
    Vec2 to_killer = death->other.id ? vec_sub(death->other.at, dead->at) : vec(0, 0);
    Rig rig = {scene,
               wardrobe_look(scene->wardrobe, scene->frame, dead->robot),
               on_screen(scene, dead->at),
               vec_scale(vec_unit(to_killer, vec(1, 0)), dead->radius * scene->camera->zoom),
               theme_team(scene->theme, dead->team),
               0.55 * lesser(share * 4, 1),
               lesser(3 * (1 - share), 1)};
    draw_figure(&rig, stance_of_fallen(rig.look, share * 5), (KeyedLimb){.side = -1});
}
