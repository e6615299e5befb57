// What the keys, the mouse and fingers do. Commands have names; lua/spar/ui/keys.lua gives them their keys.
#pragma once

#include <SDL_events.h>

#include "view/input/player.h"
#include "view/input/touch.h"
#include "view/input/wish.h"
#include "view/picture.h"
#include "view/playback.h"

#define ZOOM_STEP 1.2

typedef struct {
    Playback playback;
    Wish wish;
    Picture picture;
    Player player;
    Touchscreen touch;
    UiContext ui;
    bool help, muted, quit;
    uint32_t selected;
    int warned_at;       // the fight's epoch when the user was last told of unsaved sliders
    double warned_until; // by the clock
    Uint32 dragging;     // the mouse buttons that are down for the window, and not for the player
    double dragged;      // pixels, since the last went down
    Vec2 mouse;          // in pixels; negative when it is outside
    double per_window;   // pixels to a unit of the window's own coordinates
} Controls;

// Returns whether the panels must see a picture before the next event, which they might otherwise miss.
bool controls_handle(Controls *controls, const SDL_Event *event);
// The view may have moved under a resting mouse, so call it before the fight goes on.
void controls_point(Controls *controls);
// A name that the window does not know goes to the panels.
void controls_run(Controls *controls, const char *name, bool repeated);
// These two first warn of unsaved sliders, and act only when they are asked again.
void controls_close(Controls *controls);
void controls_wish(Controls *controls, const char *text, bool is_name);
void controls_grant_requests(Controls *controls);
uint32_t controls_selected(const Controls *controls);
