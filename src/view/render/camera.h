// What part of the world the canvas shows.
#pragma once

#include "match/frame/frame.h"

typedef struct {
    Vec2 centre;   // in metres
    double zoom;   // pixels to the metre; 0 until it has framed something
    Vec2 size;     // of the canvas, in pixels
    double scale;  // pixels to the point: 2 on a high-DPI screen
    Vec2 reserved; // the pixels at the right and at the bottom that panels cover
    bool manual;   // the user has panned or zoomed, so it no longer follows the fight
} Camera;

static inline Vec2 camera_middle(const Camera *camera) {
    return vec_scale(vec_sub(camera->size, camera->reserved), 0.5);
}

static inline Vec2 camera_to_screen(const Camera *camera, Vec2 world) {
    return vec_along(camera_middle(camera), vec_sub(world, camera->centre), camera->zoom);
}

static inline Vec2 camera_to_world(const Camera *camera, Vec2 screen) {
    return vec_along(camera->centre, vec_sub(screen, camera_middle(camera)), 1 / camera->zoom);
}

static inline bool camera_sees(const Camera *camera, Vec2 screen, double radius) {
    return screen.x > -radius && screen.y > -radius && screen.x < camera->size.x + radius &&
           screen.y < camera->size.y + radius;
}

// Eases towards leaving that many pixels to the panels.
void camera_make_room(Camera *camera, Vec2 reserved, double seconds);
// Unless it is manual, eases towards showing the whole map, or on open ground every agent.
void camera_follow(Camera *camera, const Frame *frame, double seconds);
// The agent at or just beside a pixel, or NULL.
const Pose *camera_pick(const Camera *camera, const Frame *frame, Vec2 pixel);
void camera_pan(Camera *camera, Vec2 pixels);
// The point under `pivot`, in pixels, stays where it is.
void camera_zoom(Camera *camera, double factor, Vec2 pivot);
