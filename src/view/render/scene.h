// Draws a frame from above. Words are left to the panels.
#pragma once

#include "match/frame/trace.h"
#include "view/render/camera.h"
#include "view/render/theme.h"

// What the user can turn on and off in the arena.
typedef struct {
    bool anchors, targets, drawings, ghosts;
    bool ranges, links, heat, curve; // of contagion
} Layers;

typedef struct {
    Canvas *canvas;
    const Camera *camera;
    const Theme *theme;
    const Frame *frame;
    double now; // in ticks, with the fraction between two
    Layers shown;
    const Trace *ghosts; // may be NULL
    uint32_t selected;   // or else whom the scenario features, or 0
} Scene;

// Someone in the air is drawn further up the screen and larger, over a shadow that stays on the ground.
static inline Vec2 drawn_centre(const Pose *pose) {
    return vec(pose->at.x, pose->at.y - pose->height * 0.55);
}

static inline double drawn_radius(const Pose *pose) {
    return pose->radius * (1 + 0.16 * lesser(pose->height, 3));
}

static inline bool scene_shows(const Scene *scene, const FrameDrawing *drawing) {
    return !drawing->only_for || drawing->only_for == scene->selected;
}

// Where a drawing's point is in the world. False if its agent is not in the frame.
bool scene_locate(const Scene *scene, uint32_t agent, Vec2 offset, Vec2 *at);
Color scene_color_of(const Scene *scene, const FrameDrawing *drawing);
Color scene_pathogen_color(const Scene *scene, int pathogen);

// Floor, walls and void, or open ground; it covers the whole canvas.
void scene_draw_ground(const Scene *scene);
// Anchors, attacks, agents, and what has just happened to them.
void scene_draw_fight(const Scene *scene);
