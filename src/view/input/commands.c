// The window's commands, which keys and panels call by name.
#include "base/maths.h"
#include "base/platform.h"
#include "view/clip/loop.h"
#include "view/input/controls.h"
#include "workbench/console.h"
#include "workbench/desktop.h"
#include "workbench/keeping.h"
#include "workbench/live_edits.h"
#include "workbench/live_replay.h"

static const double SPEED_LEAST = 1.0 / 16; // times real time
static const double SPEED_MOST_BY_KEY = 32; // times real time
static const double PAN_POINTS = 60;        // for each press of a key
// An Esc that comes this soon after a long replay with edits was meant to cancel it, and not to quit.
static const double LATE_SECONDS = 0.5;
// Whoever was told of unsaved sliders longer ago than this has stayed, and is told again.
static const double WARNING_SECONDS = 60;

// Each command is a function and the number that it is called with.
typedef struct {
    const char *name;
    void (*run)(Controls *controls, double amount);
    double amount;
    bool repeats; // while the key is held
} Control;

static void toggle_pause(Controls *controls, double unused) {
    (void)unused;
    Playback *playback = &controls->playback;
    if (playback->paused || playback->live->halted)
        playback_resume(playback);
    else
        playback->paused = true;
}

static void step(Controls *controls, double direction) {
    playback_step(&controls->playback, (int)direction);
}

// A factor of 0 means real time.
static void change_speed(Controls *controls, double factor) {
    double *speed = &controls->playback.speed;
    *speed = factor > 0 ? clamp(*speed * factor, SPEED_LEAST, SPEED_MOST_BY_KEY) : 1;
}

static void restart(Controls *controls, double seeds_on) {
    Live *live = controls->playback.live;
    if (controls->playback.replay) {
        playback_seek(&controls->playback, 0);
        playback_resume(&controls->playback);
    }
    live_restart(live, live->options.script.host.seed + (int64_t)seeds_on);
}

static void replay_with_edits(Controls *controls, double unused) {
    (void)unused;
    if (controls->playback.replay)
        live_announce(controls->playback.live, "not replayed\nOnly a live fight can take edits.\n");
    else
        live_replay(controls->playback.live);
}

static void zoom(Controls *controls, double factor) {
    Camera *camera = &controls->picture.camera;
    camera_zoom(camera, factor, camera_middle(camera));
}

static void pan(Controls *controls, double degrees) {
    Camera *camera = &controls->picture.camera;
    camera_pan(camera, vec_scale(vec_from_degrees(degrees), -PAN_POINTS * camera->scale));
}

// Once the whole fight is in view, it goes back to the hero.
static void fit(Controls *controls, double unused) {
    (void)unused;
    Camera *camera = &controls->picture.camera;
    bool shows_all = camera->following == FOLLOW_NOBODY && !camera->manual;
    camera_release(camera, shows_all ? FOLLOW_HERO : FOLLOW_NOBODY);
}

static void follow(Controls *controls, double unused) {
    (void)unused;
    Camera *camera = &controls->picture.camera;
    bool follows = camera->following == FOLLOW_SELECTED && !camera->manual;
    camera_release(camera, follows ? FOLLOW_HERO : FOLLOW_SELECTED);
    const Frame *frame = &controls->playback.shown;
    if (!follows && !frame_find(frame, controls_selected(controls)) && !frame->hero)
        live_announce(controls->playback.live,
                      "nobody to follow yet\nClick an agent, and the view follows it.\n");
}

enum { SHOW_HELP, SHOW_RANGES, SHOW_LINKS, SHOW_HEAT, SHOW_CURVE, SHOW_GHOSTS, MUTE };

static void toggle(Controls *controls, double which) {
    Layers *shown = &controls->picture.shown;
    bool *const flags[] = {&controls->help, &shown->ranges, &shown->links,   &shown->heat,
                           &shown->curve,   &shown->ghosts, &controls->muted};
    *flags[(int)which] = !*flags[(int)which];
}

enum { SHOW_LABELS, SHOW_ANCHORS, SHOW_TARGETS, SHOW_DRAWINGS };

static void change_audience(Controls *controls, double which) {
    Layers *shown = &controls->picture.shown;
    Audience *const layers[] = {&shown->labels, &shown->anchors, &shown->targets, &shown->drawings};
    *layers[(int)which] = (*layers[(int)which] + 1) % AUDIENCES;
}

// `again` says how to go on all the same.
static bool may_leave(Controls *controls, const char *again) {
    Live *live = controls->playback.live;
    bool was_warned = controls->warned_at == live->epoch && clock_seconds() < controls->warned_until;
    if (live->tweaks.length == 0 || was_warned) return true;
    Text notice = {0};
    text_format(&notice, "the sliders are not saved\nF10 saves them. %s without them.\n", again);
    live_announce(live, notice.bytes);
    text_free(&notice);
    controls->warned_at = live->epoch;
    controls->warned_until = clock_seconds() + WARNING_SECONDS;
    return false;
}

void controls_close(Controls *controls) {
    controls->quit = may_leave(controls, "Closing the window again quits");
}

void controls_wish(Controls *controls, const char *text, bool is_name) {
    if (!may_leave(controls, "Doing that again goes on")) return;
    text_clear(&controls->wish.text);
    text_add(&controls->wish.text, text);
    controls->wish.is_name = is_name;
}

static bool cancel_replay(Playback *playback) {
    bool is_late = playback->waited_at > 0 && clock_seconds() - playback->waited_at < LATE_SECONDS;
    playback->waited_at = 0;
    return live_replay_cancel(playback->live) || is_late;
}

// Escape closes whatever is open before it quits.
static void close_or_quit(Controls *controls, double unused) {
    (void)unused;
    if (!controls->help && cancel_replay(&controls->playback)) return;
    bool has_panels = vec_length(controls->ui.reserved) > 0;
    if (!controls->help && has_panels) strings_add(&controls->ui.commands, "close");
    controls->quit = !controls->help && !has_panels && may_leave(controls, "Esc again quits");
    controls->help = false;
}

uint32_t controls_selected(const Controls *controls) {
    return controls->selected ? controls->selected : controls->playback.shown.featured;
}

static void keep_moment(Controls *controls, double unused) {
    (void)unused;
    live_keep_moment(controls->playback.live, controls_selected(controls));
}

static void keep_fight(Controls *controls, double unused) {
    (void)unused;
    Replay *replay = controls->playback.replay;
    live_keep_fight(controls->playback.live, replay ? replay->recording : NULL);
}

static void save_sliders(Controls *controls, double unused) {
    (void)unused;
    live_save(controls->playback.live);
}

static void show_folder(Controls *controls, double unused) {
    (void)unused;
    live_show_folder(controls->playback.live);
}

static void save_loop(Controls *controls, double unused) {
    (void)unused;
    // Panels hide the close-up of the selected agent, which would otherwise turn up in the clip.
    bool has_panels = vec_length(controls->ui.reserved) > 0;
    Clip clip = {.selected = has_panels ? NOBODY : controls->selected};
    clip_save_loop(clip, &controls->playback, &controls->picture);
}

static void select_next(Controls *controls, double unused) {
    (void)unused;
    const Frame *frame = &controls->playback.shown;
    uint32_t present = controls_selected(controls);
    int next = 0;
    while (present != NOBODY && next < frame->poses.count && frame->poses.items[next].id <= present)
        next++;
    controls->selected = next < frame->poses.count ? frame->poses.items[next].id : NOBODY;
}

static void open_scenario(Controls *controls, const char *name) {
    live_switch(controls->playback.live, name);
    camera_release(&controls->picture.camera, FOLLOW_HERO);
    controls->picture.camera.zoom = 0;
    controls->playback.paused = false;
    controls->selected = 0;
}

// A fight that it opens is there to be watched.
static void order_lab(Controls *controls, const Request *request) {
    Live *live = controls->playback.live;
    int epoch = live->epoch;
    lab_work_obey(&controls->ui.lab, live, request->text.bytes, request->numbers);
    controls->playback.paused &= live->epoch == epoch;
}

static const Control COMMANDS[] = {
    {"pause", toggle_pause, 0, false},
    {"step", step, 1, true},
    {"step_back", step, -1, true},
    {"faster", change_speed, 2, false},
    {"slower", change_speed, 0.5, false},
    {"real_time", change_speed, 0, false},
    {"restart", restart, 0, false},
    {"next_seed", restart, 1, false},
    {"replay_with_edits", replay_with_edits, 0, false},
    {"zoom_in", zoom, ZOOM_STEP, true},
    {"zoom_out", zoom, 1 / ZOOM_STEP, true},
    {"pan_right", pan, 0, true},
    {"pan_down", pan, 90, true},
    {"pan_left", pan, 180, true},
    {"pan_up", pan, 270, true},
    {"fit", fit, 0, false},
    {"follow", follow, 0, false},
    {"select_next", select_next, 0, false},
    {"help", toggle, SHOW_HELP, false},
    {"labels", change_audience, SHOW_LABELS, false},
    {"anchors", change_audience, SHOW_ANCHORS, false},
    {"targets", change_audience, SHOW_TARGETS, false},
    {"drawings", change_audience, SHOW_DRAWINGS, false},
    {"ranges", toggle, SHOW_RANGES, false},
    {"links", toggle, SHOW_LINKS, false},
    {"heat", toggle, SHOW_HEAT, false},
    {"curve", toggle, SHOW_CURVE, false},
    {"mute", toggle, MUTE, false},
    {"ghosts", toggle, SHOW_GHOSTS, false},
    {"keep", keep_moment, 0, false},
    {"keep_fight", keep_fight, 0, false},
    {"save", save_sliders, 0, false},
    {"folder", show_folder, 0, false},
    {"gif", save_loop, 0, false},
    {"quit", close_or_quit, 0, false},
};

void controls_run(Controls *controls, const char *name, bool repeated) {
    const Control *command = COMMANDS;
    while (command < COMMANDS + COUNT_OF(COMMANDS) && strcmp(command->name, name) != 0)
        command++;
    bool is_known = command < COMMANDS + COUNT_OF(COMMANDS);
    if (is_known && (command->repeats || !repeated)) command->run(controls, command->amount);
    if (!is_known && !repeated && *name) strings_add(&controls->ui.commands, name);
}

static void look_at(Camera *camera, Vec2 place) {
    if (isfinite(place.x + place.y))
        camera_pan(camera, vec_scale(vec_sub(camera->centre, place), camera->zoom));
}

static void grant(Controls *controls, const Request *request) {
    Playback *playback = &controls->playback;
    const char *name = request->name.text, *text = request->text.bytes;
    const double *numbers = request->numbers;
    if (strcmp(name, "seek") == 0)
        playback_seek(playback, (Tick)numbers[0]);
    else if (strcmp(name, "loop") == 0)
        playback_loop(playback, (Tick)numbers[0], (Tick)numbers[1]);
    else if (strcmp(name, "speed") == 0)
        playback->speed = clamp(numbers[0], SPEED_LEAST, SPEED_MOST_BY_KEY);
    else if (strcmp(name, "select") == 0)
        controls->selected = numbers[0] >= 1 ? (uint32_t)lesser(numbers[0], NOBODY) : NOBODY;
    else if (strcmp(name, "look") == 0)
        look_at(&controls->picture.camera, vec(numbers[0], numbers[1]));
    else if (strcmp(name, "tweak") == 0)
        live_tweak(playback_tuned(playback), text, request->count > 0 ? numbers : NULL);
    else if (strcmp(name, "drop") == 0 && text)
        live_drop(playback_tuned(playback), text);
    else if (strcmp(name, "lua") == 0 && text)
        console_run(playback->live, text, controls_selected(controls));
    else if (strcmp(name, "open") == 0 && text && !playback->replay)
        open_scenario(controls, text);
    else if (strcmp(name, "set") == 0 && text)
        live_choose(playback->live, text);
    else if (strcmp(name, "edit") == 0 && text)
        live_show_file(playback->live, text, (int)clamp(numbers[0], 0, INT32_MAX));
    else if (strcmp(name, "lab") == 0 && text)
        order_lab(controls, request);
    else if (strcmp(name, "new") == 0 && text)
        controls_wish(controls, text, true);
    else
        controls_run(controls, name, false);
}

void controls_grant_requests(Controls *controls) {
    for (int i = 0; i < controls->ui.requests.count; i++)
        grant(controls, &controls->ui.requests.items[i]);
    ui_forget_requests(&controls->ui);
}
