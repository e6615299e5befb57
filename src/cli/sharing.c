#include "cli/sharing.h"

#include "base/escape.h"
#include "base/ownership.h"
#include "base/platform.h"
#include "match/recording/copy.h"
#include "view/clip/clip.h"

// What src/viewer/page.html has where the recording goes.
static const char PLACE[] = "@RECORDING@";

// As installed, or as `scripts/package web` leaves it in a checkout.
static bool read_viewer(const char *shipped, Text *page, Fault *fault) {
    static const char *const PATHS[] = {"viewer.html", "build/packages/viewer.html"};
    bool found = false;
    for (int i = 0; i < COUNT_OF(PATHS) && !found; i++) {
        Text path = {0};
        text_format(&path, "%s/%s", shipped, PATHS[i]);
        found = file_read(path.bytes, page) == 0 && strstr(text_string(page), PLACE);
        text_free(&path);
    }
    return found ||
           fault_set(fault, "", 0,
                     "this spar was built without its web viewer. Run scripts/package web in spar's "
                     "checkout, and install again if you installed it; the .deb and the Windows zip have it");
}

bool sharing_write_page(const Invocation *invocation, Recording *recording, Fault *fault) {
    bool with_scripts = (invocation->given & OPTION_SCRIPTS) != 0;
    Text viewer = {0}, bytes = {0}, page = {0};
    bool written = read_viewer(invocation->shipped, &viewer, fault) &&
                   (with_scripts ? recording_copy_whole : recording_copy_sights)(recording, &bytes, fault);
    if (written) {
        const char *place = strstr(viewer.bytes, PLACE);
        text_add_bytes(&page, viewer.bytes, (size_t)(place - viewer.bytes));
        text_add(&page, with_scripts ? "whole " : "sights ");
        escape_base64(&page, bytes.bytes, (size_t)bytes.length);
        text_add(&page, place + strlen(PLACE));
        seal_text(OUTPUT_FIGHT_PAGE, &page);
        written = file_write(invocation->html, page.bytes, (size_t)page.length, fault);
    }
    if (written)
        printf("wrote %s: %.1f MB, %s the scripts\n", invocation->html, page.length / 1e6,
               with_scripts ? "with" : "without");
    text_free(&viewer);
    text_free(&bytes);
    text_free(&page);
    return written;
}

static bool choose_stretch(const Invocation *invocation, Recording *recording, Clip *clip, Fault *fault) {
    if (!recording_read(recording, recording->steps - 1, fault)) return false;
    Tick last = recording->frame.tick;
    clip->from = ticks_from_seconds(invocation->from);
    if (clip->from < recording->first) clip->from = recording->first;
    clip->to =
        invocation->given & OPTION_SECONDS ? clip->from + ticks_from_seconds(invocation->seconds) : last;
    if (clip->to > last) clip->to = last;
    if (clip->from <= last) return true;
    fault_set(fault, recording->path, 0, "--from %g is past its end, at %.1f seconds", invocation->from,
              seconds_from_ticks(last));
    fault->in_command_line = true;
    return false;
}

bool sharing_write_gif(const Invocation *invocation, Replay *replay, Fault *fault) {
    recording_redact(replay->recording);
    Project project;
    project_for_working_folder(&project, invocation->shipped);
    Live live = {.options.script.host = {.project = &project, .watchdog = invocation->watchdog}};
    Playback playback = {.live = &live, .replay = replay, .speed = invocation->speed};
    Clip clip = {.path = invocation->gif, .width = invocation->width, .height = invocation->height};
    Picture picture;
    bool written = picture_open(&picture, &live.options.script.host, fault) &&
                   choose_stretch(invocation, replay->recording, &clip, fault) &&
                   clip_write(&clip, &playback, &picture, fault);
    if (written)
        printf("wrote %s: %.1f seconds of the fight in %.1f MB\n", clip.path,
               seconds_from_ticks(clip.to - clip.from), (double)clip.bytes / 1e6);
    picture_close(&picture);
    playback_free(&playback);
    live_stop(&live);
    return written;
}
