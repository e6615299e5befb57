#include "view/input/player.h"

#include "view/input/keyboard.h"

static const double DEAD_ZONE = 0.2;  // of a full tilt, since a stick rests a little off centre
static const double STICK_STEPS = 16; // to a full tilt, so that a tremble is not a new command

static const double POINTER_STEPS = 32; // to a metre, likewise
static const double TRIGGER_DOWN = 0.5; // of a full pull, from which a trigger is pressed
static const double TRIGGER_UP = 0.3;   // of a full pull, below which it is let go

typedef struct {
    const char *device;
    Name name, label; // a key goes by its place, and failing that by its label
    bool down;
} Press;

static Press plain_press(const char *device, const char *name, bool down) {
    return (Press){.device = device, .name = name_from(name ? name : ""), .down = down};
}

static void read_trigger(const SDL_ControllerAxisEvent *axis, Press *press) {
    double pull = axis->value / (double)SDL_JOYSTICK_AXIS_MAX;
    bool is_trigger =
        axis->axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT || axis->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT;
    if (is_trigger && (pull >= TRIGGER_DOWN || pull < TRIGGER_UP))
        *press = plain_press("pad", SDL_GameControllerGetStringForAxis(axis->axis), pull >= TRIGGER_DOWN);
}

static bool read_press(const SDL_Event *event, Press *press) {
    static const char *const MOUSE[] = {"", "left", "middle", "right"};
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        *press = (Press){"keys", key_by_place(event->key.keysym), key_by_label(event->key.keysym),
                         event->type == SDL_KEYDOWN};
    else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        *press = plain_press("mouse", MOUSE[event->button.button < 4 ? event->button.button : 0],
                             event->type == SDL_MOUSEBUTTONDOWN);
    else if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP)
        *press = plain_press("pad", SDL_GameControllerGetStringForButton(event->cbutton.button),
                             event->type == SDL_CONTROLLERBUTTONDOWN);
    else if (event->type == SDL_CONTROLLERAXISMOTION)
        read_trigger(&event->caxis, press);
    return press->device != NULL;
}

static void add_button(char *names, const char *button) {
    Text all = {0};
    text_format(&all, "%s%s ", names, button);
    if (all.length < BUTTONS_SIZE) string_copy(names, BUTTONS_SIZE, all.bytes);
    text_free(&all);
}

static double is_held(const Player *player, const char *button) {
    for (int i = 0; i < player->held.count; i++)
        if (strcmp(player->held.items[i].button.text, button) == 0) return 1;
    return 0;
}

static void update(const Player *player, Input *input) {
    Vec2 move = vec(is_held(player, "right") - is_held(player, "left"),
                    is_held(player, "down") - is_held(player, "up"));
    if (vec_length(player->stick) > DEAD_ZONE) move = vec_add(move, player->stick);
    input->move = vec_length(move) > 1 ? vec_unit(move, move) : move;
    double tilt = vec_length(player->right_stick);
    input->right_stick = tilt > DEAD_ZONE ? vec_scale(player->right_stick, 1 / greater(tilt, 1)) : vec(0, 0);
    input->held[0] = '\0';
    for (int i = 0; i < player->held.count; i++)
        add_button(input->held, player->held.items[i].button.text);
}

// Returns whether it was held.
static bool let_go(Player *player, uint64_t source) {
    for (int i = 0; i < player->held.count; i++) {
        if (player->held.items[i].source != source) continue;
        player->held.items[i] = player->held.items[--player->held.count];
        return true;
    }
    return false;
}

static void handle_device(Player *player, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) SDL_GameControllerOpen(event->cdevice.which);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        player->stick = player->right_stick = vec(0, 0);
    }
    if (event->type == SDL_MOUSEMOTION || event->type == SDL_MOUSEBUTTONDOWN) player->is_on_pad = false;
    if (event->type == SDL_CONTROLLERBUTTONDOWN) player->is_on_pad = true;
    if (event->type != SDL_CONTROLLERAXISMOTION) return;
    double tilt = round(event->caxis.value / (double)SDL_JOYSTICK_AXIS_MAX * STICK_STEPS) / STICK_STEPS;
    if (event->caxis.axis == SDL_CONTROLLER_AXIS_LEFTX) player->stick.x = tilt;
    if (event->caxis.axis == SDL_CONTROLLER_AXIS_LEFTY) player->stick.y = tilt;
    if (event->caxis.axis == SDL_CONTROLLER_AXIS_RIGHTX) player->right_stick.x = tilt;
    if (event->caxis.axis == SDL_CONTROLLER_AXIS_RIGHTY) player->right_stick.y = tilt;
    // Walking with a stick goes well with a mouse in the other hand.
    bool walks =
        event->caxis.axis == SDL_CONTROLLER_AXIS_LEFTX || event->caxis.axis == SDL_CONTROLLER_AXIS_LEFTY;
    player->is_on_pad |= !walks && fabs(tilt) > DEAD_ZONE;
}

static Name button_for(Picture *picture, const Frame *frame, Press press) {
    Name button = panels_button(picture->panels, frame, press.device, press.name.text);
    if (*button.text || !*press.label.text) return button;
    return panels_button(picture->panels, frame, press.device, press.label.text);
}

// Ctrl gives the window a key that the player has taken, unless that Ctrl is the player's too.
static bool is_for_window(const SDL_Event *event, Picture *picture, const Frame *frame) {
    unsigned down = event->type == SDL_KEYDOWN ? event->key.keysym.mod : 0;
    return (down & KMOD_LCTRL && !*panels_button(picture->panels, frame, "keys", "Left Ctrl").text) ||
           (down & KMOD_RCTRL && !*panels_button(picture->panels, frame, "keys", "Right Ctrl").text);
}

bool player_handle(Player *player, const SDL_Event *event, const Frame *playing, Picture *picture, Vec2 mouse,
                   Input *input) {
    Press press = {0};
    bool taken = false;
    handle_device(player, event);
    if (read_press(event, &press)) {
        uint64_t source = hash_string(hash_string(0, press.device), press.name.text);
        bool repeated = let_go(player, source);
        Name button = press.down && playing && (repeated || !is_for_window(event, picture, playing))
                          ? button_for(picture, playing, press)
                          : name_from("");
        taken = repeated || *button.text;
        if (*button.text) LIST_PUSH(player->held, (Held){source, button});
        if (*button.text && !repeated) add_button(input->pressed, button.text);
        if (*button.text && event->type == SDL_MOUSEBUTTONDOWN) {
            input->aims = true;
            input->aim = camera_to_world(&picture->camera, mouse);
        }
    }
    update(player, input);
    return taken;
}

// A mouse that lies forgotten beside a gamepad points at nothing.
void player_point(const Player *player, const Camera *camera, Vec2 mouse, Input *input) {
    input->points = mouse.x >= 0 && camera->zoom > 0 && !player->is_on_pad;
    Vec2 steps = input->points ? vec_scale(camera_to_world(camera, mouse), POINTER_STEPS) : vec(0, 0);
    input->pointer = vec(round(steps.x) / POINTER_STEPS, round(steps.y) / POINTER_STEPS);
}

void player_free(Player *player) {
    LIST_FREE(player->held);
}
