// The window's looped stretch as a clip.
#pragma once

#include "view/clip/clip.h"

// Writes it into the project's folder under a name that is free, says so in the window, and leaves the window
// as it was. `clip` gives only how it is to look.
void clip_save_loop(Clip clip, Playback *playback, const Picture *picture);
