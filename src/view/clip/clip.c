#include "view/clip/clip.h"

#include "view/clip/gif.h"

enum { USUAL_WIDTH = 800 };  // pixels
enum { USUAL_HEIGHT = 450 }; // pixels
enum { PICTURES_PER_SECOND = 20 };

// Text is no smaller than can be read, and in a large picture no larger than in a window of that size.
static void resize(Picture *picture, int width, int height) {
    Camera *camera = &picture->camera;
    Vec2 shown = vec_sub(camera->size, camera->reserved);
    camera->zoom *= camera->manual ? lesser(width / shown.x, height / shown.y) : 0;
    camera->reserved = vec(0, 0);
    picture_resize(picture, width, height, greater(clamp(width / 960.0, 0.75, 1), width / 1280.0));
}

bool clip_write(Clip *clip, Playback *playback, Picture *picture, Fault *fault) {
    int width = clip->width > 0 ? clip->width : USUAL_WIDTH,
        height = clip->height > 0 ? clip->height : USUAL_HEIGHT;
    Gif *gif = gif_open(clip->path, width, height, fault);
    if (!gif) return false;
    resize(picture, width, height);
    playback_seek(playback, clip->from);
    const Live *live = playback->live;
    const double period = 1.0 / PICTURES_PER_SECOND, ticks_each = playback->speed * TICKS_PER_SECOND * period;
    Status status = {.speed = playback->speed, .selected = clip->selected, .mouse = {-1, -1}};
    int pictures = (int)greater(1, round((double)(clip->to - clip->from) / ticks_each));
    for (int index = 0, notices = live->notices; index < pictures; index++) {
        // Nobody has spawned before the first tick, and a chat shows the first picture as the preview.
        playback_run_to(playback, (Tick)greater(1, (double)clip->from + round(index * ticks_each)));
        if (notices != live->notices) status.notice = text_string(&live->notice);
        status.notice_age = notices == live->notices ? status.notice_age + period : 0;
        notices = live->notices;
        double moment = playback_show(playback);
        picture_draw(picture, &playback->shown, &status, moment, period);
        gif_add(gif, &picture->canvas, 100 / PICTURES_PER_SECOND);
    }
    return gif_close(gif, &clip->bytes, fault);
}
