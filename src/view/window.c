#include "view/window.h"

#include <SDL.h>

#include "view/input/controls.h"
#include "view/sound.h"

enum { WIDTH = 1280 };       // points
enum { HEIGHT = 720 };       // points
enum { WIDTH_LEAST = 480 };  // points
enum { HEIGHT_LEAST = 320 }; // points

#ifdef __EMSCRIPTEN__
static const bool IS_PAGE = true;
#else
static const bool IS_PAGE = false;
#endif

static const double POLL_SECONDS = 0.012;
// A longer gap between two pictures is a stall, which the fight does not rush to make up.
static const double STALL_SECONDS = 0.25;

struct Window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    Controls controls;
    Sound sound;
    Text title;
    double drawn_at, polled_at, noticed_at;
    int notices;
};

// With no display, SDL falls back on a driver that shows nothing, and reports success.
static bool start_video(Fault *fault) {
    // Otherwise SDL turns SIGTERM and Ctrl-C into events, which a stuck program never reads.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetMainReady();
    const char *asked = getenv("SDL_VIDEODRIVER");
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    bool invisible = !driver || strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 ||
                     strcmp(driver, "evdev") == 0;
    if (asked && *asked)
        return driver || fault_set(fault, "", 0, "cannot open a display: %s", SDL_GetError());
    return !invisible || fault_set(fault, "", 0,
                                   "there is no display to open a window on; spar run SCENARIO "
                                   "--screenshot FILE.png works without one");
}

// SPAR_SCALE is for screens whose system leaves scaling to each program.
static double asked_scale(void) {
    const char *text = getenv("SPAR_SCALE");
    double scale = text ? strtod(text, NULL) : 1;
    return scale >= 0.5 && scale <= 4 ? scale : 1;
}

static bool create_window(Window *window, Fault *fault) {
    double scale = asked_scale();
    // In a page SDL would fill only a corner of a high-DPI canvas, so the browser enlarges the picture.
    const Uint32 flags = SDL_WINDOW_RESIZABLE | (IS_PAGE ? 0 : SDL_WINDOW_ALLOW_HIGHDPI);
    window->window = SDL_CreateWindow("spar", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      (int)(WIDTH * scale), (int)(HEIGHT * scale), flags);
    if (window->window) {
        SDL_SetWindowMinimumSize(window->window, WIDTH_LEAST, HEIGHT_LEAST);
        window->renderer = SDL_CreateRenderer(window->window, -1, SDL_RENDERER_PRESENTVSYNC);
    }
    if (window->window && !window->renderer) window->renderer = SDL_CreateRenderer(window->window, -1, 0);
    return window->renderer || fault_set(fault, "", 0, "cannot open a window: %s", SDL_GetError());
}

Window *window_open(Fault *fault) {
    Window *window = memory_new(sizeof *window);
    if (!start_video(fault) || !create_window(window, fault)) {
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
    if (window->texture) SDL_DestroyTexture(window->texture);
    if (window->renderer) SDL_DestroyRenderer(window->renderer);
    if (window->window) SDL_DestroyWindow(window->window);
    SDL_Quit();
    text_free(&window->title);
    memory_free(window);
}

// A page may be opened on a phone, where the panels at their full size would leave no room for the fight.
static double fitting_scale(int width) {
    return IS_PAGE ? clamp(width / 800.0, 0.5, 1) : asked_scale();
}

// On a high-DPI screen there are more pixels than the window's own size says.
static void fit_canvas(Window *window) {
    int width = 1, height = 1, window_width = 1;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    SDL_GetWindowSize(window->window, &window_width, NULL);
    Controls *controls = &window->controls;
    const Canvas *canvas = &controls->picture.canvas;
    int had_width = 0, had_height = 0;
    if (window->texture) SDL_QueryTexture(window->texture, NULL, NULL, &had_width, &had_height);
    if (window->texture && (width != had_width || height != had_height)) {
        SDL_DestroyTexture(window->texture);
        window->texture = NULL;
    }
    controls->per_window = (double)int_max(width, 1) / int_max(window_width, 1);
    picture_resize(&controls->picture, int_max(width, 1), int_max(height, 1),
                   controls->per_window * fitting_scale(window_width));
    if (!window->texture)
        window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                            SDL_TEXTUREACCESS_STREAMING, canvas->width, canvas->height);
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
    if (!text_equal(&title, &window->title)) SDL_SetWindowTitle(window->window, title.bytes);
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
                    .labels = controls->labels,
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
    const Canvas *canvas = &controls->picture.canvas;
    fit_canvas(window);
    double moment = playback_show(&controls->playback);
    Status status = status_now(window, now);
    picture_draw(&controls->picture, &controls->playback.shown, &status, moment, elapsed);
    SDL_UpdateTexture(window->texture, NULL, canvas->pixels.items, canvas->width * (int)sizeof(uint32_t));
    SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    SDL_RenderPresent(window->renderer);
    update_title(window);
    // While it is on, an input method may swallow the player's keys, or offer accents for one that is held.
    if (controls->ui.takes_keys && !SDL_IsTextInputActive()) SDL_StartTextInput();
    if (!controls->ui.takes_keys && SDL_IsTextInputActive()) SDL_StopTextInput();
}

// Where waiting for the screen works this does nothing; where it does not, it keeps a core from spinning.
static void pace(const Window *window, double started) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(int_max(0, SDL_GetWindowDisplayIndex(window->window)), &mode);
    double period = 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
    clock_sleep(started + period * 0.9 - clock_seconds());
}

static void take_input(Window *window, double now) {
    Controls *controls = &window->controls;
    SDL_Event event;
    controls_grant_requests(controls);
    for (bool waits = false; !waits && SDL_PollEvent(&event);)
        waits = controls_handle(controls, &event);
    Match *match = controls->playback.live->match;
    if (match) match_follow(match, controls_selected(controls) == NOBODY ? 0 : controls_selected(controls));
    if (now - window->polled_at < POLL_SECONDS) return;
    window->polled_at = now;
    live_poll(controls->playback.live);
    playback_follow_file(&controls->playback);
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
                                  .ui.playback = &window->controls.playback,
                                  .labels = true,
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
    pace(window, now);
    return !controls->quit && !has_run_its_length(controls->playback.live);
}

void window_go_to(Window *window, Tick tick, uint32_t agent) {
    if (tick >= 0) playback_seek(&window->controls.playback, tick);
    if (agent == 0) return;
    window->controls.selected = agent;
    window_run(window, "clicked");
}

void window_where(const Window *window, Tick *tick, uint32_t *agent) {
    const Controls *controls = &window->controls;
    *tick = controls->playback.paused ? controls->playback.after.tick : -1;
    *agent = controls->selected == NOBODY ? 0 : controls->selected;
}

void window_run(Window *window, const char *command) {
    controls_run(&window->controls, command, false);
}
