#include "view/input/touch.h"

static const double WOBBLE_POINTS = 12; // that a tap may move
static const double NOTCH = 1.4;        // the factor by which fingers part for one notch of the wheel

static Finger *find_finger(Touchscreen *touch, SDL_FingerID id) {
    for (int i = 0; i < touch->count; i++)
        if (touch->fingers[i].id == id) return &touch->fingers[i];
    return NULL;
}

static void press(UiContext *ui) {
    ui->button = SDL_BUTTON_LEFT;
    ui->pressed = true;
    ui->shift = false;
}

static void put_down(Touchscreen *touch, Finger finger, const UiContext *ui, Vec2 *mouse) {
    if (touch->count == 0) {
        *touch = (Touchscreen){.start = finger.at, .is_on_panel = ui_claims(ui, finger.at)};
        *mouse = touch->is_on_panel ? finger.at : vec(-1, -1);
    } else if (touch->count == COUNT_OF(touch->fingers) || touch->gesture == GESTURE_DRAG) {
        return;
    } else {
        touch->gesture = GESTURE_PINCH;
    }
    touch->fingers[touch->count++] = finger;
}

// The ground stays under both fingers.
static void pinch(const Touchscreen *touch, const Finger *finger, Vec2 to, Camera *camera, UiContext *ui) {
    Vec2 other = touch->fingers[finger == touch->fingers].at;
    double factor = greater(vec_distance(to, other), 1) / greater(vec_distance(finger->at, other), 1);
    if (touch->is_on_panel) {
        ui->wheel += log(factor) / log(NOTCH);
        return;
    }
    camera_pan(camera, vec_scale(vec_sub(to, finger->at), 0.5));
    camera_zoom(camera, factor, vec_lerp(to, other, 0.5));
}

static Gesture gesture_of(const Touchscreen *touch, Vec2 moved) {
    if (!touch->is_on_panel) return GESTURE_PAN;
    return fabs(moved.y) > fabs(moved.x) ? GESTURE_SWIPE : GESTURE_DRAG;
}

static void move(Touchscreen *touch, Finger *finger, Vec2 to, Camera *camera, UiContext *ui, Vec2 *mouse) {
    Vec2 step = vec_sub(to, touch->gesture == GESTURE_TAP ? touch->start : finger->at);
    if (touch->gesture == GESTURE_DRAG) *mouse = to;
    if (touch->gesture == GESTURE_TAP && vec_length(step) > WOBBLE_POINTS * camera->scale) {
        touch->gesture = gesture_of(touch, step);
        if (touch->gesture == GESTURE_DRAG) press(ui);
    }
    if (touch->gesture == GESTURE_PAN) camera_pan(camera, step);
    if (touch->gesture == GESTURE_SWIPE) ui->swipe += step.y;
    if (touch->gesture == GESTURE_PINCH) pinch(touch, finger, to, camera, ui);
    finger->at = to;
}

static bool lift(Touchscreen *touch, Finger *finger, UiContext *ui, Vec2 *mouse) {
    bool is_tap = touch->gesture == GESTURE_TAP;
    if (touch->gesture == GESTURE_DRAG) *mouse = finger->at;
    if (is_tap && touch->is_on_panel) press(ui);
    if (touch->gesture == GESTURE_DRAG || (is_tap && touch->is_on_panel)) ui->released = true;
    if (touch->gesture == GESTURE_PINCH) touch->gesture = touch->is_on_panel ? GESTURE_SWIPE : GESTURE_PAN;
    *finger = touch->fingers[--touch->count];
    touch->has_lifted = touch->count == 0;
    return is_tap && !touch->is_on_panel;
}

bool touch_handle(Touchscreen *touch, const SDL_TouchFingerEvent *event, Camera *camera, UiContext *ui,
                  Vec2 *mouse) {
    // A laptop's pad has fingers too.
    if (SDL_GetTouchDeviceType(event->touchId) != SDL_TOUCH_DEVICE_DIRECT) return false;
    Vec2 at = vec(event->x * camera->size.x, event->y * camera->size.y);
    Finger *finger = find_finger(touch, event->fingerId);
    if (!finger && event->type == SDL_FINGERDOWN) put_down(touch, (Finger){event->fingerId, at}, ui, mouse);
    if (finger && event->type == SDL_FINGERMOTION) move(touch, finger, at, camera, ui, mouse);
    return finger && event->type == SDL_FINGERUP && lift(touch, finger, ui, mouse);
}

void touch_settle(Touchscreen *touch, Vec2 *mouse) {
    if (touch->has_lifted) *mouse = vec(-1, -1);
    touch->has_lifted = false;
}
