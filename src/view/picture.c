#include "view/picture.h"

#include <stdio.h>

bool picture_open(Picture *picture, const Host *host, Fault *fault) {
    *picture =
        (Picture){.fonts = fonts_open(host->project->shipped), .shown = {.ghosts = true, .curve = true}};
    if (!fonts_found(picture->fonts))
        fputs("spar: no usable font, so nothing is labelled; build spar with DejaVu installed, or set "
              "SPAR_FONT to a "
              ".ttf file\n",
              stderr);
    picture->panels = panels_create(host, picture->fonts, fault);
    return picture->panels != NULL;
}

void picture_close(Picture *picture) {
    panels_destroy(picture->panels);
    fonts_close(picture->fonts);
    canvas_free(&picture->canvas);
    wardrobe_free(&picture->wardrobe);
}

void picture_resize(Picture *picture, int width, int height, double scale) {
    canvas_resize(&picture->canvas, width, height);
    picture->camera.size = vec(width, height);
    picture->camera.scale = scale;
}

static uint32_t pointed_at(const Camera *camera, const Frame *frame, Vec2 mouse) {
    Vec2 corner = vec_sub(camera->size, camera->reserved);
    const Pose *pose = mouse.x < corner.x && mouse.y < corner.y ? camera_pick(camera, frame, mouse) : NULL;
    return pose ? pose->id : 0;
}

void picture_draw(Picture *picture, const Frame *frame, const Status *status, double now, double elapsed) {
    UiContext *ui = status->ui;
    if (ui) camera_make_room(&picture->camera, ui->reserved, elapsed);
    uint32_t selected = status->selected ? status->selected : frame->featured;
    camera_follow(&picture->camera, frame, selected, elapsed);
    Scene scene = {.canvas = &picture->canvas,
                   .camera = &picture->camera,
                   .theme = panels_theme(picture->panels, frame),
                   .frame = frame,
                   .wardrobe = &picture->wardrobe,
                   .now = now,
                   .shown = picture->shown,
                   .selected = selected,
                   .pointed_at = pointed_at(&picture->camera, frame, status->mouse),
                   .ghosts = ui ? &ui->playback->live->ghosts : NULL};
    scene_draw_ground(&scene);
    scene_draw_fight(&scene);
    if (ui) ui_begin_picture(ui);
    panels_draw(picture->panels, &scene, status);
    if (ui) ui_end_picture(ui);
}
