// The window of `spar play` and `spar replay`.
#pragma once

#include "match/recording/replay.h"
#include "workbench/live.h"

typedef struct Window Window;

// Fails if there is no display, unless SDL_VIDEODRIVER asks for an invisible one.
Window *window_open(Fault *fault);
void window_close(Window *window);
// Call it once. With a replay, `live` has no fight. Both must outlive the last window_advance.
bool window_show(Window *window, Live *live, Replay *replay, double speed, Fault *fault);
// Runs a live fight that far without drawing, or as far as it goes.
void window_pause_at(Window *window, Tick tick);
// Runs the ticks that are due, draws, and takes input. Returns false once the user has quit, or a match with
// a set length is over.
bool window_advance(Window *window);
