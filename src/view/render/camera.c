#include "view/render/camera.h"

// In points: room for the bars at the top and bottom.
static const Vec2 MARGINS = {32, 104};
static const double ZOOM_LEAST = 0.001;   // points to a metre
static const double ZOOM_MOST = 600;      // points to a metre
static const double ZOOM_FRAMING = 72;    // points to a metre, at most, when framing open ground
static const double GROUND_MARGIN = 2.5;  // metres that are shown round the agents on open ground
static const double EASING = 3;           // per second: how quickly the camera follows them
static const double CHASING = 6;          // per second: how quickly it follows one agent
static const double READABLE_RADIUS = 13; // points that a body needs for its wind-up to be read
static const double FOLLOWED_RADIUS = 18; // points that a followed body is given
static const double SLIDING = 20;         // per second: how quickly it makes room for a panel

static Box what_to_show(const Frame *frame) {
    if (frame->map) return map_bounds(frame->map);
    Box box = box_around(frame->poses.count > 0 ? frame->poses.items[0].at : vec(0, 0), 0);
    for (int i = 0; i < frame->poses.count; i++) {
        Box body = box_around(frame->poses.items[i].at, frame->poses.items[i].radius);
        box = box_including(box_including(box, body.low), body.high);
    }
    return box_grown(box, GROUND_MARGIN);
}

void camera_make_room(Camera *camera, Vec2 reserved, double seconds) {
    Vec2 wanted = box_nearest((Box){{0, 0}, vec_scale(camera->size, 0.75)}, reserved);
    bool is_near = vec_distance(camera->reserved, wanted) < 2;
    camera->reserved = is_near ? wanted : vec_lerp(camera->reserved, wanted, lesser(1, seconds * SLIDING));
}

// In pixels, between the bars and beside the panels.
static Vec2 room_of(const Camera *camera) {
    return vec_along(vec_sub(camera->size, camera->reserved), MARGINS, -camera->scale);
}

static double zoom_to_fit(const Camera *camera, Box box, double most) {
    Vec2 span = vec_sub(box.high, box.low), room = room_of(camera);
    return clamp(lesser(room.x / span.x, room.y / span.y), ZOOM_LEAST, most * camera->scale);
}

static void ease(Camera *camera, Vec2 centre, double zoom, double share) {
    share = camera->zoom > 0 ? lesser(1, share) : 1;
    bool is_there = vec_distance(camera->centre, centre) * zoom < 0.5 && fabs(camera->zoom / zoom - 1) < 1e-3;
    camera->centre = is_there ? centre : vec_lerp(camera->centre, centre, share);
    camera->zoom = is_there ? zoom : camera->zoom + (zoom - camera->zoom) * share;
}

// Near the edge of a map, the view stops and the agent walks on.
static Vec2 centre_within(const Map *map, Vec2 centre, Vec2 half_view) {
    if (!map) return centre;
    Box whole = map_bounds(map);
    Vec2 middle = vec_lerp(whole.low, whole.high, 0.5),
         play = vec_sub(vec_sub(whole.high, middle), half_view);
    play = vec(greater(play.x, 0), greater(play.y, 0));
    return box_nearest((Box){vec_sub(middle, play), vec_add(middle, play)}, centre);
}

static void chase(Camera *camera, const Frame *frame, const Pose *pose, double seconds) {
    double zoom =
        clamp(FOLLOWED_RADIUS * camera->scale / greater(pose->radius, 0.01) * exp2(camera->closeness),
              ZOOM_LEAST, ZOOM_MOST * camera->scale);
    Vec2 centre = centre_within(frame->map, pose->at, vec_scale(room_of(camera), 0.5 / zoom));
    // But not so far that the meters or the small map would cover it.
    Vec2 play = vec_scale(room_of(camera), 0.25 / zoom);
    centre = box_nearest((Box){vec_sub(pose->at, play), vec_add(pose->at, play)}, centre);
    ease(camera, centre, zoom, seconds * CHASING);
}

// NULL if the whole fight is to be shown.
static const Pose *whom_to_follow(const Camera *camera, const Frame *frame, uint32_t selected,
                                  double whole_zoom) {
    const Pose *chosen = frame_find(frame, selected), *hero = frame_find(frame, frame->hero);
    if (camera->following == FOLLOW_SELECTED) return chosen ? chosen : hero;
    bool is_too_small = hero && hero->radius * whole_zoom < READABLE_RADIUS * camera->scale;
    // On open ground the fight shrinks and grows, and the view must not flip to and fro.
    return camera->following == FOLLOW_HERO && (is_too_small || (!frame->map && camera->followed)) ? hero
                                                                                                   : NULL;
}

void camera_follow(Camera *camera, const Frame *frame, uint32_t selected, double seconds) {
    bool nothing_to_follow = !frame->map && frame->poses.count == 0;
    if (camera->zoom > 0 && (camera->manual || nothing_to_follow)) return;
    Box box = what_to_show(frame);
    double zoom = zoom_to_fit(camera, box, frame->map ? ZOOM_MOST : ZOOM_FRAMING);
    const Pose *pose = whom_to_follow(camera, frame, selected, zoom);
    // The view stays where the one that it followed has fallen.
    if (!pose && camera->followed && !frame_find(frame, camera->followed) && camera->zoom > 0) return;
    camera->followed = pose ? pose->id : 0;
    if (pose)
        chase(camera, frame, pose, seconds);
    else
        ease(camera, vec_lerp(box.low, box.high, 0.5), zoom, frame->map ? 1 : seconds * EASING);
}

void camera_release(Camera *camera, Following following) {
    camera->following = following;
    camera->manual = false;
    camera->followed = 0;
    camera->closeness = 0;
}

bool camera_crops(const Camera *camera, const Map *map) {
    if (!map) return false;
    Box whole = map_bounds(map);
    Vec2 low = camera_to_screen(camera, whole.low), high = camera_to_screen(camera, whole.high),
         corner = vec_sub(camera->size, camera->reserved);
    return low.x < -1 || low.y < -1 || high.x > corner.x + 1 || high.y > corner.y + 1;
}

const Pose *camera_pick(const Camera *camera, const Frame *frame, Vec2 pixel) {
    const Pose *best = NULL;
    double least = 6 * camera->scale;
    for (int i = 0; pixel.x >= 0 && i < frame->poses.count; i++) {
        const Pose *pose = &frame->poses.items[i];
        double gap = vec_distance(camera_to_screen(camera, pose->at), pixel) - pose->radius * camera->zoom;
        if (gap >= least) continue;
        best = pose;
        least = gap;
    }
    return best;
}

void camera_pan(Camera *camera, Vec2 pixels) {
    camera->centre = box_nearest(box_around(vec(0, 0), WORLD_EXTENT),
                                 vec_along(camera->centre, pixels, -1 / camera->zoom));
    camera->manual = true;
    camera->followed = 0;
}

void camera_zoom(Camera *camera, double factor, Vec2 pivot) {
    if (camera->followed) {
        camera->closeness = clamp(camera->closeness + log2(factor), -6, 4);
        camera->zoom = clamp(camera->zoom * factor, ZOOM_LEAST, ZOOM_MOST * camera->scale);
        return;
    }
    Vec2 held = camera_to_world(camera, pivot);
    camera->zoom = clamp(camera->zoom * factor, ZOOM_LEAST, ZOOM_MOST * camera->scale);
    camera_pan(camera, vec_sub(pivot, camera_to_screen(camera, held)));
}
