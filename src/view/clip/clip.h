// A stretch of a fight as an animated picture, drawn as the window draws it.
#pragma once

#include "view/picture.h"
#include "view/playback.h"

typedef struct {
    const char *path;
    Tick from, to;
    int width, height; // 0 for the usual size
    uint32_t selected; // as in Status
    size_t bytes;      // of the file, once it is written
} Clip;

// It plays at the playback's speed, and leaves that paused at the end. The picture's size is changed. If its
// camera has been moved by hand, the clip shows the same part of the arena.
bool clip_write(Clip *clip, Playback *playback, Picture *picture, Fault *fault);
