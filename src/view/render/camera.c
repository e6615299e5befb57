#include "view/render/camera.h"

// In points: room for the bars at the top and bottom.
static const Vec2 MARGINS = {32, 104};
static const double ZOOM_LEAST = 0.001;  // points to a metre
static const double ZOOM_MOST = 600;     // points to a metre
static const double ZOOM_FRAMING = 72;   // points to a metre, at most, when framing open ground
static const double GROUND_MARGIN = 3.5; // metres that are shown round the agents on open ground
static const double EASING = 3;          // per second: how quickly the camera follows them
static const double SLIDING = 20;        // per second: how quickly it makes room for a panel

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

void camera_follow(Camera *camera, const Frame *frame, double seconds) {
    bool nothing_to_follow = !frame->map && frame->poses.count == 0;
    if (camera->zoom > 0 && (camera->manual || nothing_to_follow)) return;
    Box box = what_to_show(frame);
    Vec2 span = vec_sub(box.high, box.low),
         room = vec_along(vec_sub(camera->size, camera->reserved), MARGINS, -camera->scale);
    double zoom = clamp(lesser(room.x / span.x, room.y / span.y), ZOOM_LEAST,
                        (frame->map ? ZOOM_MOST : ZOOM_FRAMING) * camera->scale);
    double share = camera->zoom > 0 && !frame->map ? lesser(1, seconds * EASING) : 1;
    camera->centre = vec_lerp(camera->centre, vec_lerp(box.low, box.high, 0.5), share);
    camera->zoom += (zoom - camera->zoom) * share;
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
}

void camera_zoom(Camera *camera, double factor, Vec2 pivot) {
    Vec2 held = camera_to_world(camera, pivot);
    camera->zoom = clamp(camera->zoom * factor, ZOOM_LEAST, ZOOM_MOST * camera->scale);
    camera_pan(camera, vec_sub(pivot, camera_to_screen(camera, held)));
}
