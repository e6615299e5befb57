// The window of `spar replay`, in a web page. page.html puts the recording in place, and calls these.
#include <emscripten.h>

#include "view/window.h"

// One page shows one recording, for as long as it is open.
static Project project = {.root = "/spar/", .beside = "/spar/", .shipped = "/spar/"};
static Watchdog watchdog;
static Live live;
static Replay replay;
static Window *window;

// Returns NULL, or what went wrong.
EMSCRIPTEN_KEEPALIVE const char *viewer_open(void) {
    static Fault fault;
    live.options.script.host = (Host){.project = &project, .watchdog = &watchdog};
    replay.recording = recording_open("/recording", &fault);
    window = replay.recording && replay_seek(&replay, 0, &fault) ? window_open(&fault) : NULL;
    if (!window || !window_show(window, &live, &replay, 1, &fault)) return fault.message;
    window_run(window, "timeline");
    return NULL;
}

// There is nothing to quit to, so Esc only closes panels.
EMSCRIPTEN_KEEPALIVE void viewer_advance(void) {
    window_advance(window);
}

EMSCRIPTEN_KEEPALIVE void viewer_go_to(int tick, uint32_t agent) {
    window_go_to(window, tick, agent);
}

EMSCRIPTEN_KEEPALIVE int viewer_tick(void) {
    Tick tick = 0;
    window_where(window, &tick, &(uint32_t){0});
    return (int)tick;
}

EMSCRIPTEN_KEEPALIVE uint32_t viewer_agent(void) {
    uint32_t agent = 0;
    window_where(window, &(Tick){0}, &agent);
    return agent;
}
