// Turns keys, mouse buttons and gamepads into the player's input, by the bindings that the panels give.
#pragma once

#include <SDL_events.h>

#include "view/picture.h"

// Something that is held down, and the button that it stands for.
typedef struct {
    uint64_t source;
    Name button;
} Held;

// All zeros is hands off.
typedef struct {
    LIST(Held) held;
    Vec2 stick, right_stick;
    bool is_on_pad; // a gamepad has been used since the mouse was
} Player;

// Updates `input`, and returns whether the event was the player's. While `playing` is NULL, it only lets go
// of things. `mouse` is in pixels.
bool player_handle(Player *player, const SDL_Event *event, const Frame *playing, Picture *picture, Vec2 mouse,
                   Input *input);
// Updates the pointer. `mouse` is negative when it is outside.
void player_point(const Player *player, const Camera *camera, Vec2 mouse, Input *input);
void player_free(Player *player);
