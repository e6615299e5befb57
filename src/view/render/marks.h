// What the files that draw a scene share.
#pragma once

#include "view/render/scene.h"

static inline Vec2 on_screen(const Scene *scene, Vec2 world) {
    return camera_to_screen(scene->camera, world);
}

static inline double points(const Scene *scene, double count) {
    return count * scene->camera->scale;
}

// A body smaller than this is a plain dot.
static inline bool is_detailed(const Scene *scene, double radius) {
    return radius * scene->camera->zoom >= points(scene, 4.5);
}

// The walls and pits that lie in that part of the world.
void scene_draw_cells(const Scene *scene, const Map *map, Box area);
// Anchors, fields of view, attacks and guards, under the agents.
void scene_draw_shapes(const Scene *scene);
// The lines and circles that scripts have drawn.
void scene_draw_drawings(const Scene *scene);
void scene_draw_target_lines(const Scene *scene);
// Emitters, and as the user asks ranges, who infected whom, and the heat map.
void scene_draw_contagion(const Scene *scene);
// Its team's, tinted by its level.
Color scene_body_color(const Scene *scene, const Pose *pose);
// Where the agents were at this tick before the last branch, if that was somewhere else.
void scene_draw_ghosts(const Scene *scene);
// `at` and `radius` are in pixels.
void scene_draw_figure(const Scene *scene, const Pose *pose, Vec2 at, double radius);
// One who has died, `share` of the way from falling to having faded.
void scene_draw_fallen(const Scene *scene, const JournalEntry *death, double share);
// The fallen, the living, and then their gauges.
void scene_draw_agents(const Scene *scene);
