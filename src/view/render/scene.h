// Draws a frame from above. Words are left to the panels.
#pragma once

#include "match/frame/trace.h"
#include "view/render/camera.h"
#include "view/render/theme.h"
#include "view/render/wardrobe.h"

// For whom something is drawn. A key goes through them in this order.
typedef enum { FOR_WATCHED, FOR_NOBODY, FOR_EVERYBODY, AUDIENCES } Audience;

// What the user can turn on and off in the arena.
typedef struct {
    Audience labels, anchors, targets, drawings;
    bool ghosts;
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
    uint32_t pointed_at; // by the mouse, or 0
    Wardrobe *wardrobe;
} Scene;

// Someone in the air is drawn further up the screen and larger, over a shadow that stays on the ground.
static inline Vec2 drawn_centre(const Pose *pose) {
    return vec(pose->at.x, pose->at.y - pose->height * 0.55);
}

static inline double drawn_radius(const Pose *pose) {
    return pose->radius * (1 + 0.16 * lesser(pose->height, 3));
}

static inline bool scene_watches(const Scene *scene, uint32_t agent) {
    return agent && (agent == scene->selected || agent == scene->pointed_at);
}

// Whether to draw something that concerns those two agents, of which the second may be 0.
static inline bool scene_details(const Scene *scene, Audience audience, uint32_t one, uint32_t other) {
    return audience == FOR_EVERYBODY ||
           (audience == FOR_WATCHED && (scene_watches(scene, one) || scene_watches(scene, other)));
}

static inline bool scene_shows(const Scene *scene, const FrameDrawing *drawing) {
    return drawing->only_for ? scene_details(scene, scene->shown.drawings, drawing->only_for, 0)
                             : scene->shown.drawings != FOR_NOBODY;
}

// Where a drawing's point is in the world. False if its agent is not in the frame.
bool scene_locate(const Scene *scene, uint32_t agent, Vec2 offset, Vec2 *at);
Color scene_color_of(const Scene *scene, const FrameDrawing *drawing);
Color scene_pathogen_color(const Scene *scene, int pathogen);

// Floor, walls and void, or open ground; it covers the whole canvas.
void scene_draw_ground(const Scene *scene);
// Anchors, attacks, agents, and what has just happened to them.
void scene_draw_fight(const Scene *scene);
// The whole map and who is on it, small, with a frame round what the camera shows. The box is in pixels.
void scene_draw_overview(const Scene *scene, Box box);
