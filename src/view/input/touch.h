// Fingers on a screen. In the arena a tap selects, a drag pans and a pinch zooms. On a panel a tap is a
// click, a sideways drag is the mouse's, a swipe up or down scrolls, and a pinch is the wheel.
#pragma once

#include <SDL_events.h>

#include "view/panels/context.h"
#include "view/render/camera.h"

typedef enum { GESTURE_TAP, GESTURE_PAN, GESTURE_DRAG, GESTURE_SWIPE, GESTURE_PINCH } Gesture;

typedef struct {
    SDL_FingerID id;
    Vec2 at; // pixels
} Finger;

// All zeros is an untouched screen.
typedef struct {
    Finger fingers[2];
    int count;
    Gesture gesture; // it is a tap until it has moved too far
    Vec2 start;      // pixels
    bool is_on_panel;
    bool has_lifted; // the panels see the mouse for one more picture
} Touchscreen;

// Moves the camera, or the panels' `mouse`. Returns whether this ends a tap in the arena, at `start`.
bool touch_handle(Touchscreen *touch, const SDL_TouchFingerEvent *event, Camera *camera, UiContext *ui,
                  Vec2 *mouse);
// After each picture. A finger that has lifted points at nothing.
void touch_settle(Touchscreen *touch, Vec2 *mouse);
