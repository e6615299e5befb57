#include "view/clip/loop.h"

#include "base/platform.h"
#include "workbench/desktop.h"

// In a picture of its own, so that the window's camera and panels stay as they are.
static bool write_unnoticed(Clip *clip, Playback *playback, const Picture *window, Fault *fault) {
    Picture picture;
    Tick tick = playback->after.tick;
    bool was_paused = playback->paused,
         written = picture_open(&picture, &playback->live->options.script.host, fault);
    picture.camera = window->camera;
    picture.shown = window->shown;
    written = written && clip_write(clip, playback, &picture, fault);
    picture_close(&picture);
    playback_seek(playback, tick);
    playback->paused = was_paused;
    return written;
}

void clip_save_loop(Clip clip, Playback *playback, const Picture *picture) {
    Live *live = playback->live;
    if (!live_loops(live)) {
        live_announce(live, "there is no loop to save\nPress I at each end of a stretch, or drag along the "
                            "timeline with Shift.\n");
        return;
    }
    Text path = {0}, whole = {0}, notice = {0};
    desktop_name_file(live->options.script.host.project->root, playback->shown.scenario, live->loop_from,
                      ".gif", &path);
    clip.path = path.bytes;
    clip.from = live->loop_from;
    clip.to = live->loop_to;
    Fault fault;
    if (write_unnoticed(&clip, playback, picture, &fault))
        text_format(&notice, "saved the loop\n%s, %.1f MB\n",
                    path_resolve(path.bytes, &whole) ? whole.bytes : path.bytes, (double)clip.bytes / 1e6);
    else
        text_format(&notice, "the loop is not saved\n%s: %s\n", fault.file, fault.message);
    live_announce(live, notice.bytes);
    text_free(&path);
    text_free(&whole);
    text_free(&notice);
}
