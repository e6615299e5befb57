// What part of the world the canvas shows.
#pragma once

#include "match/frame/frame.h"

// The hero is followed only on a map that is too large to read a wind-up on. Otherwise all of it is shown.
typedef enum { FOLLOW_HERO, FOLLOW_NOBODY, FOLLOW_SELECTED } Following;

typedef struct {
    Vec2 centre;   // in metres
    double zoom;   // pixels to the metre; 0 until it has framed something
    Vec2 size;     // of the canvas, in pixels
    double scale;  // pixels to the point: 2 on a high-DPI screen
    Vec2 reserved; // the pixels at the right and at the bottom that panels cover
    bool manual;   // the user has panned or zoomed, so it no longer follows the fight
    Following following;
    uint32_t followed; // the agent that it keeps in view, or 0
    double closeness;  // how many times the user has doubled the zoom on that agent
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
// Unless it is manual, eases towards whom it follows, or else towards showing the whole map, or on open
// ground every agent.
void camera_follow(Camera *camera, const Frame *frame, uint32_t selected, double seconds);
// Gives up the user's panning and zooming.
void camera_release(Camera *camera, Following following);
// Whether any of the map is out of view.
bool camera_crops(const Camera *camera, const Map *map);
// The agent at or just beside a pixel, or NULL.
const Pose *camera_pick(const Camera *camera, const Frame *frame, Vec2 pixel);
void camera_pan(Camera *camera, Vec2 pixels);
// The point under `pivot`, in pixels, stays where it is, unless an agent is being followed.
void camera_zoom(Camera *camera, double factor, Vec2 pivot);
