// Sends each event to whom it belongs: the panels, the player, or the window.
#include "view/input/controls.h"

#include <SDL.h>

#include "base/platform.h"
#include "view/input/keyboard.h"

// A press and release with less movement than this, in points, is a click.
static const double CLICK_POINTS = 4;
// How many times further from an agent than a click a tap may land.
static const double FINGER_REACH = 4;

static void move_mouse(Controls *controls, const SDL_MouseMotionEvent *motion) {
    Vec2 pixels = vec_scale(vec(motion->xrel, motion->yrel), controls->per_window);
    controls->mouse = vec_scale(vec(motion->x, motion->y), controls->per_window);
    if (!(motion->state & controls->dragging)) return;
    controls->dragged += vec_length(pixels);
    if (controls->dragged > CLICK_POINTS * controls->picture.camera.scale)
        camera_pan(&controls->picture.camera, pixels);
}

static void select_at(Controls *controls, Vec2 pixel, double reach) {
    Camera camera = controls->picture.camera;
    camera.scale *= reach;
    const Pose *pose = camera_pick(&camera, &controls->playback.shown, pixel);
    controls->selected = pose ? pose->id : NOBODY;
    if (pose) controls_run(controls, "clicked", false);
}

static void use_finger(Controls *controls, const SDL_TouchFingerEvent *finger) {
    if (touch_handle(&controls->touch, finger, &controls->picture.camera, &controls->ui, &controls->mouse))
        select_at(controls, controls->touch.start, FINGER_REACH);
}

static void press_mouse(Controls *controls, const SDL_MouseButtonEvent *button) {
    bool down = button->state == SDL_PRESSED;
    if (!down && controls->dragging && controls->dragged <= CLICK_POINTS * controls->picture.camera.scale)
        select_at(controls, controls->mouse, 1);
    controls->dragging = down ? (Uint32)SDL_BUTTON(button->button) : 0;
    controls->dragged = 0;
}

static void turn_wheel(Controls *controls, const SDL_MouseWheelEvent *wheel) {
    Camera *camera = &controls->picture.camera;
    Vec2 pivot = controls->mouse.x >= 0 ? controls->mouse : camera_middle(camera);
    camera_zoom(camera, pow(ZOOM_STEP, clamp(wheel->y, -10, 10)), pivot);
}

static Name command_for(Controls *controls, const char *key) {
    return panels_command(controls->picture.panels, key, controls->ui.is_page);
}

static void press_key(Controls *controls, const SDL_KeyboardEvent *press) {
    Name command = command_for(controls, key_by_label(press->keysym).text);
    if (!*command.text && key_may_go_by_place(press->keysym))
        command = command_for(controls, key_by_place(press->keysym).text);
    controls_run(controls, command.text, press->repeat != 0);
}

static void press_button(Controls *controls, const SDL_ControllerButtonEvent *press) {
    const char *name = SDL_GameControllerGetStringForButton(press->button);
    if (name) controls_run(controls, command_for(controls, name).text, false);
}

static void type(UiContext *ui, bool is_text, const char *words) {
    LIST_PUSH(ui->keystrokes, (Keystroke){is_text, memory_copy_string(words)});
}

// The function keys stay the window's.
static bool type_key(UiContext *ui, SDL_Keysym key) {
    if (key.sym >= SDLK_F1 && key.sym <= SDLK_F12) return false;
    bool is_v = key.sym == SDLK_v || (key_may_go_by_place(key) && key.scancode == SDL_SCANCODE_V);
    if (is_v && key.mod & (KMOD_CTRL | KMOD_GUI)) {
        char *pasted = SDL_GetClipboardText();
        type(ui, true, pasted);
        SDL_free(pasted);
    } else {
        type(ui, false, SDL_GetKeyName(key.sym));
    }
    return true;
}

static bool give_to_panels(Controls *controls, const SDL_Event *event) {
    UiContext *ui = &controls->ui;
    bool is_claimed = ui_claims(ui, controls->mouse);
    if (event->type == SDL_KEYDOWN) return ui->takes_keys && type_key(ui, event->key.keysym);
    if (event->type == SDL_TEXTINPUT && ui->takes_keys) {
        type(ui, true, event->text.text);
    } else if (event->type == SDL_MOUSEWHEEL && is_claimed) {
        ui->wheel += event->wheel.y;
    } else if (event->type == SDL_MOUSEBUTTONDOWN && is_claimed && !ui->button) {
        ui->button = event->button.button;
        ui->pressed = true;
        ui->shift = (SDL_GetModState() & KMOD_SHIFT) != 0;
    } else if (event->type == SDL_MOUSEBUTTONUP && ui->button == event->button.button) {
        ui->released = true;
    } else {
        return false;
    }
    return true;
}

static void give_to_window(Controls *controls, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: controls_close(controls); break;
    case SDL_DROPFILE:
        path_from_typed(event->drop.file);
        controls_wish(controls, event->drop.file, false);
        SDL_free(event->drop.file);
        break;
    case SDL_KEYDOWN: press_key(controls, &event->key); break;
    case SDL_CONTROLLERBUTTONDOWN: press_button(controls, &event->cbutton); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: press_mouse(controls, &event->button); break;
    case SDL_MOUSEMOTION: move_mouse(controls, &event->motion); break;
    case SDL_MOUSEWHEEL: turn_wheel(controls, &event->wheel); break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: use_finger(controls, &event->tfinger); break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE && !controls->ui.button)
            controls->mouse = vec(-1, -1);
        break;
    default: break;
    }
}

void controls_point(Controls *controls) {
    player_point(&controls->player, &controls->picture.camera, controls->mouse, &controls->playback.input);
}

bool controls_handle(Controls *controls, const SDL_Event *event) {
    Playback *playback = &controls->playback;
    const UiContext *ui = &controls->ui;
    bool playing = playback->shown.wants_input && !playback->paused && live_can_step(playback->live);
    if (event->type == SDL_MOUSEBUTTONDOWN)
        controls->mouse = vec_scale(vec(event->button.x, event->button.y), controls->per_window);
    if (!give_to_panels(controls, event) &&
        !player_handle(&controls->player, event, playing ? &playback->shown : NULL, &controls->picture,
                       controls->mouse, &playback->input))
        give_to_window(controls, event);
    bool ends_line = event->type == SDL_KEYDOWN && ui->takes_keys &&
                     (event->key.keysym.sym == SDLK_RETURN || event->key.keysym.sym == SDLK_ESCAPE);
    bool turns_wheel = event->type == SDL_MOUSEWHEEL && ui->wheel != 0;
    return ui->pressed || ui->released || turns_wheel || ui->commands.count > 0 || ends_line;
}
