#include "view/window.h"

#include <SDL.h>

#include "view/display.h"
#include "view/input/controls.h"
#include "view/sound.h"

static const double POLL_SECONDS = 0.012;
// A longer gap between two pictures is a stall, which the fight does not rush to make up.
static const double STALL_SECONDS = 0.25;

struct Window {
    Display display;
    Controls controls;
    Sound sound;
    Text title;
    double drawn_at, polled_at, noticed_at;
    int notices;
};

Window *window_open(Fault *fault) {
    Window *window = memory_new(sizeof *window);
    if (!display_open(&window->display, fault)) {
        window_close(window);
        return NULL;
    }
#ifdef _WIN32
    // Keeps it loaded to the end. Under wine, unloading it can crash its thread.
    SDL_LoadObject("XInput1_4.dll");
#endif
    // Apart from video, so that a machine where this fails still gets its window.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    // A page that someone has been sent should open quietly.
    if (!IS_PAGE) sound_open(&window->sound);
    return window;
}

static void free_controls(Controls *controls) {
    if (controls->picture.fonts) picture_close(&controls->picture);
    playback_free(&controls->playback);
    ui_free(&controls->ui);
    text_free(&controls->wish.text);
}

void window_close(Window *window) {
    free_controls(&window->controls);
    player_free(&window->controls.player);
    sound_close(&window->sound);
    display_close(&window->display);
    text_free(&window->title);
    memory_free(window);
}

static void fit_canvas(Window *window) {
    DisplaySize size = display_size(&window->display);
    window->controls.per_window = size.per_window;
    picture_resize(&window->controls.picture, size.width, size.height, size.scale);
}

// The title is what shows in a task bar while the editor is in front.
static void update_title(Window *window) {
    const Playback *playback = &window->controls.playback;
    Text title = {0};
    text_format(&title, "spar: %s",
                playback_has_fight(playback) ? playback->shown.scenario.text : "nothing loaded");
    if (playback->replay) text_add(&title, ", a recording");
    if (live_loops(playback->live))
        text_format(&title, ", looping from tick %lld to %lld", (long long)playback->live->loop_from,
                    (long long)playback->live->loop_to);
    if (playback->paused || playback->live->halted)
        text_format(&title, ", paused at tick %lld", (long long)playback->shown.tick);
    if (playback->live->retake) text_add(&title, ", replaying with edits");
    if (playback->speed != 1) text_format(&title, ", %gx", playback->speed);
    if (playback->live->has_fault) text_add(&title, ", error");
    if (!text_equal(&title, &window->title)) SDL_SetWindowTitle(window->display.window, title.bytes);
    text_free(&window->title);
    window->title = title;
}

static Status status_now(Window *window, double now) {
    Controls *controls = &window->controls;
    const Live *live = controls->playback.live;
    if (window->notices != live->notices) window->noticed_at = now;
    window->notices = live->notices;
    return (Status){.interactive = true,
                    .paused = controls->playback.paused,
                    .halted = live->halted,
                    .needs_restart = live->needs_restart,
                    .help = controls->help,
                    .waiting_for_files = !playback_has_fight(&controls->playback),
                    .speed = controls->playback.speed,
                    .selected = controls->selected,
                    .mouse = controls->mouse,
                    .notice = text_string(&live->notice),
                    .notice_age = now - window->noticed_at,
                    .fault = live->has_fault ? &live->fault : NULL,
                    .timer = &live->recent_timer,
                    .ui = &controls->ui};
}

static void draw(Window *window, double now, double elapsed) {
    Controls *controls = &window->controls;
    fit_canvas(window);
    double moment = playback_show(&controls->playback);
    Status status = status_now(window, now);
    picture_draw(&controls->picture, &controls->playback.shown, &status, moment, elapsed);
    display_present(&window->display, &controls->picture.canvas);
    touch_settle(&controls->touch, &controls->mouse);
    update_title(window);
    // While it is on, an input method may swallow the player's keys, or offer accents for one that is held.
    if (controls->ui.takes_keys && !SDL_IsTextInputActive()) SDL_StartTextInput();
    if (!controls->ui.takes_keys && SDL_IsTextInputActive()) SDL_StopTextInput();
}

static void take_input(Window *window, double now) {
    Controls *controls = &window->controls;
    SDL_Event event;
    controls_grant_requests(controls);
    lab_work_poll(&controls->ui.lab, controls->playback.live);
    for (bool waits = false; !waits && SDL_PollEvent(&event);)
        waits = controls_handle(controls, &event);
    Match *match = controls->playback.live->match;
    if (match) match_follow(match, controls_selected(controls) == NOBODY ? 0 : controls_selected(controls));
    if (now - window->polled_at < POLL_SECONDS) return;
    window->polled_at = now;
    live_poll(controls->playback.live);
    playback_follow_file(&controls->playback, controls->ui.button != 0);
    panels_poll(controls->picture.panels);
}

static bool has_run_its_length(const Live *live) {
    return live->options.has_length && live->match && match_state(live->match)->over;
}

bool window_show(Window *window, Live *live, Replay *replay, double speed, Fault *fault) {
    free_controls(&window->controls);
    window->notices = 0;
    // The gamepads that were found stay open.
    window->controls = (Controls){.player = window->controls.player,
                                  .muted = window->controls.muted,
                                  .playback = {.live = live, .replay = replay, .speed = speed, .epoch = -1},
                                  .ui = {.playback = &window->controls.playback,
                                         .is_page = IS_PAGE,
                                         .is_touched = display_is_touched()},
                                  .mouse = {-1, -1}};
    window->drawn_at = clock_seconds();
    return picture_open(&window->controls.picture, &live->options.script.host, fault);
}

void window_pause_at(Window *window, Tick tick) {
    Playback *playback = &window->controls.playback;
    while (playback_last_tick(playback) < tick && live_step(playback->live)) {
    }
    playback->paused = true;
    if (playback_last_tick(playback) > tick) playback_seek(playback, tick);
}

const Wish *window_wish(const Window *window) {
    return &window->controls.wish;
}

bool window_advance(Window *window) {
    Controls *controls = &window->controls;
    text_clear(&controls->wish.text);
    double now = clock_seconds(), elapsed = lesser(now - window->drawn_at, STALL_SECONDS);
    window->drawn_at = now;
    controls_point(controls);
    // The help hides the hero, so the fight waits for it.
    playback_advance(&controls->playback,
                     controls->help && controls->playback.shown.wants_input ? 0 : elapsed);
    sound_follow(&window->sound, &controls->playback.after, controls->muted);
    draw(window, now, elapsed);
    take_input(window, now);
    display_pace(&window->display, now);
    return !controls->quit && !has_run_its_length(controls->playback.live);
}

void window_go_to(Window *window, Tick tick, uint32_t agent) {
    Controls *controls = &window->controls;
    if (tick >= 0) playback_seek(&controls->playback, tick);
    controls->playback.paused = tick >= 0;
    if (agent != controls->selected) window_run(window, agent ? "clicked" : "unclicked");
    controls->selected = agent;
}

void window_where(const Window *window, Tick *tick, uint32_t *agent) {
    const Controls *controls = &window->controls;
    *tick = controls->playback.paused ? controls->playback.after.tick : -1;
    *agent = controls->selected == NOBODY ? 0 : controls->selected;
}

void window_run(Window *window, const char *command) {
    controls_run(&window->controls, command, false);
}
