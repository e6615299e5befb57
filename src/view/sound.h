// The sound of a blow, made from a falling tone and a burst of noise. With no audio device there is none.
#pragma once

#include "match/frame/frame.h"

// All zeros is silent.
typedef struct {
    uint32_t device;
    Tick heard_until;
} Sound;

void sound_open(Sound *sound);
void sound_close(Sound *sound);
// Sounds the hardest blow since the last frame. One that is reached by a jump in time makes no sound.
void sound_follow(Sound *sound, const Frame *frame, bool muted);
