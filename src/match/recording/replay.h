// A recording being watched: the step on show, and a trace of the time round it.
#pragma once

#include "match/frame/trace.h"
#include "match/recording/recording.h"

typedef struct {
    Recording *recording; // its frame is the one on show
    uint32_t step;
    Trace trace;
    bool is_filled; // the trace would not grow, though there are further steps
} Replay;

// To the nearest step that there is. If that is damaged, the recording ends before it from now on.
bool replay_seek(Replay *replay, Tick step, Fault *fault);
// A seek traces only the last moments before its step. This adds a few seconds on one side or the other, and
// returns false once there is enough.
bool replay_fill(Replay *replay);
// For a file that is still being written. Returns whether the step on show has been replaced.
bool replay_catch_up(Replay *replay);
void replay_close(Replay *replay);
