// What a key is called on any layout. Bindings use the names of a US keyboard.
#pragma once

#include <SDL_keyboard.h>

#include "base/text.h"

// The key that a US keyboard has in that place.
Name key_by_place(SDL_Keysym key);
// What is written on it. The top row goes by its digits, even where those need Shift.
Name key_by_label(SDL_Keysym key);
// Whether a binding that its label lacks may be sought by its place. A Latin letter is always itself.
bool key_may_go_by_place(SDL_Keysym key);
