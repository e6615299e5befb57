// The selected agent and its target as seen from the side, for the close-up. Metres, forward and up.
#include "script/bindings/arguments.h"
#include "sim/body/figure.h"
#include "view/panels/api.h"

// A target further off than this, in metres, is out of the picture.
static const double NEAR = 3;

// `offset` is on the ground, from the agent whose close-up it is.
static void set_point(lua_State *L, const char *field, const Pose *viewer, const Pose *pose, Vec3 point) {
    Vec2 offset = vec_add(vec_sub(pose->at, viewer->at), vec3_ground(point));
    push_point(L, vec(vec_dot(offset, viewer->heading), pose->height + point.z));
    lua_setfield(L, -2, field);
}

static void set_joint(lua_State *L, const char *field, const Pose *viewer, const Pose *pose, Vec3 joint) {
    joint.y = 0;
    set_point(L, field, viewer, pose,
              vec3_from_body(vec3_scale(joint, pose->radius / FIGURE_RADIUS), pose->heading));
}

static void set_limb(lua_State *L, const Frame *frame, const Pose *viewer, const Pose *pose) {
    for (int i = 0; i < frame->limbs.count; i++) {
        const FrameLimb *limb = &frame->limbs.items[i];
        if (limb->owner != pose->id) continue;
        lua_newtable(L);
        set_string(L, "kind", limb->foot ? "foot" : "fist");
        set_point(L, "root", viewer, pose, limb->bones.root);
        set_point(L, "joint", viewer, pose, limb->bones.joint);
        set_point(L, "tip", viewer, pose, limb->bones.tip);
        lua_setfield(L, -2, "limb");
    }
}

static void push_figure(lua_State *L, const Scene *scene, const Pose *viewer, const Pose *pose) {
    lua_newtable(L);
    panel_set_color(L, theme_team(scene->theme, pose->team));
    set_number(L, "size", pose->radius / FIGURE_RADIUS);
    set_number(L, "facing", vec_dot(pose->heading, viewer->heading) < 0 ? -1 : 1);
    set_number(L, "yaw", pose->head_yaw);
    set_number(L, "pitch", pose->head_pitch);
    set_joint(L, "feet", viewer, pose, (Vec3){0});
    set_joint(L, "hip", viewer, pose, FIGURE_HIP);
    set_joint(L, "shoulder", viewer, pose, FIGURE_SHOULDER);
    set_joint(L, "neck", viewer, pose, FIGURE_NECK);
    set_limb(L, scene->frame, viewer, pose);
}

void panel_push_figures(lua_State *L, const Scene *scene, const Pose *selected) {
    const Pose *target = frame_find(scene->frame, selected->target);
    lua_newtable(L);
    push_figure(L, scene, selected, selected);
    lua_rawseti(L, -2, 1);
    if (!target || vec_distance(target->at, selected->at) > NEAR + selected->radius) return;
    push_figure(L, scene, selected, target);
    lua_rawseti(L, -2, 2);
}
