#include "base/maths.h"
#include "view/render/marks.h"

// How long each mark lasts.
static const double SPARK_TICKS = 16;
static const double FLASH_TICKS = 8;
static const double SPAWN_TICKS = 25;

static void draw_hit(const Scene *scene, const JournalEntry *hit, double age) {
    const Pose *victim = frame_find(scene->frame, hit->other.id);
    Vec2 centre = victim ? victim->at : hit->other.at;
    double zoom = scene->camera->zoom, share = age / SPARK_TICKS;
    canvas_disc(scene->canvas, on_screen(scene, centre), hit->other.radius * zoom,
                color_faded(scene->theme->climax, 0.3 * (1 - age / FLASH_TICKS)));
    Vec2 towards = vec_unit(vec_sub(hit->agent.at, hit->other.at), vec(1, 0));
    Vec2 contact = on_screen(scene, vec_along(hit->other.at, towards, hit->other.radius));
    for (int ray = 0; ray < 7 && is_detailed(scene, hit->other.radius); ray++) {
        Vec2 way = vec_rotate(towards, vec_from_degrees(360.0 * ray / 7));
        canvas_line(scene->canvas, vec_along(contact, way, zoom * (0.08 + 0.45 * share)),
                    vec_along(contact, way, zoom * (0.3 + 0.3 * share)), points(scene, 2),
                    color_faded(scene->theme->climax, 1 - share));
    }
}

static void draw_event(const Scene *scene, const JournalEntry *event) {
    double age = greater(0, scene->now - (double)event->tick - 1);
    Vec2 at = on_screen(scene, event->agent.at);
    double radius = event->agent.radius * scene->camera->zoom;
    Color team = theme_team(scene->theme, event->agent.team);
    if (event->kind == EVENT_HIT && age < SPARK_TICKS) draw_hit(scene, event, age);
    if (event->kind == EVENT_SPAWN && age < SPAWN_TICKS && event->tick > 0) {
        double left = 1 - age / SPAWN_TICKS;
        canvas_ring(scene->canvas, at, radius * (1 + 1.5 * left), points(scene, 2), color_faded(team, left));
    }
}

static void draw_shot(const Scene *scene, const FrameShot *shot) {
    Vec2 at = on_screen(scene, shot->at);
    double radius = greater(shot->radius * scene->camera->zoom, points(scene, 2));
    Color team = theme_team(scene->theme, shot->team);
    canvas_line(scene->canvas, at, vec_along(at, shot->stride, -3 * scene->camera->zoom), radius * 1.4,
                color_faded(team, 0.4));
    canvas_disc(scene->canvas, at, radius, team);
    canvas_disc(scene->canvas, at, radius * 0.6, scene->theme->bright);
}

void scene_draw_fight(const Scene *scene) {
    scene_draw_contagion(scene);
    scene_draw_target_lines(scene);
    scene_draw_drawings(scene);
    scene_draw_shapes(scene);
    if (scene->ghosts && scene->shown.ghosts) scene_draw_ghosts(scene);
    scene_draw_agents(scene);
    for (int i = 0; i < scene->frame->shots.count; i++)
        draw_shot(scene, &scene->frame->shots.items[i]);
    for (int i = 0; i < scene->frame->events.count; i++)
        draw_event(scene, &scene->frame->events.items[i]);
}
