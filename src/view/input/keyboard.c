#include "view/input/keyboard.h"

Name key_by_place(SDL_Keysym key) {
    return name_from(SDL_GetScancodeName(key.scancode));
}

Name key_by_label(SDL_Keysym key) {
    bool is_digit = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
    return is_digit ? key_by_place(key) : name_from(SDL_GetKeyName(key.sym));
}

bool key_may_go_by_place(SDL_Keysym key) {
    return key.sym < SDLK_a || key.sym > SDLK_z;
}
