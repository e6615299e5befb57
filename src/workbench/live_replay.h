// Replay with edits: a retake catches up with the live fight, and then takes its place.
#pragma once

#include "workbench/live.h"

// It begins at the next live_replay_advance.
void live_replay(Live *live);
// Works for about that long. Returns whether there is more to do, and until then the fight should wait. If
// the fight is changed or moved all the same, the replay begins again.
bool live_replay_advance(Live *live, double seconds);
// Returns whether there was one.
bool live_replay_cancel(Live *live);
