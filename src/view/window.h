// The window of `spar play` and `spar replay`.
#pragma once

#include "match/recording/replay.h"
#include "view/input/wish.h"
#include "workbench/live.h"

typedef struct Window Window;

// Fails if there is no display, unless SDL_VIDEODRIVER asks for an invisible one.
Window *window_open(Fault *fault);
void window_close(Window *window);
// In place of whatever it showed. With a replay, `live` has no fight. Both must outlive the last
// window_advance.
bool window_show(Window *window, Live *live, Replay *replay, double speed, Fault *fault);
// Runs a live fight that far without drawing, or as far as it goes.
void window_pause_at(Window *window, Tick tick);
// What the user has asked for during the last window_advance.
const Wish *window_wish(const Window *window);
// Runs the ticks that are due, draws, and takes input. Returns false once the user has quit, or a match with
// a set length is over.
bool window_advance(Window *window);

// For a page, whose address names a moment. An agent of 0 leaves the selection to the scenario, and a tick
// below 0 plays on.
void window_go_to(Window *window, Tick tick, uint32_t agent);
// The other way round: the tick is below 0 unless it is paused.
void window_where(const Window *window, Tick *tick, uint32_t *agent);
// As if the key of that command were pressed.
void window_run(Window *window, const char *command);
