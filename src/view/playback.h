// Paces a live fight or a recording against the wall clock, and gives the moment between two ticks that a
// screen should show.
#pragma once

#include "match/recording/replay.h"
#include "workbench/stand.h"

typedef struct {
    Live *live;     // beside a replay it has no fight, and only holds the notices and the loop
    Replay *replay; // NULL for a live fight
    Stand *stand;   // for the sliders, once a replay has been followed
    bool paused;
    double speed;
    Input input;      // the player's, for the next tick
    double owed;      // the share of a tick that has passed since the last was run
    double waited_at; // when the fight last had to wait for a replay with edits
    Frame before, after, shown;
    int epoch, notices; // the fight's, when `after` was taken
} Playback;

// Runs the ticks that are due after `seconds`. A machine that cannot keep up plays slower, and stays
// responsive.
void playback_advance(Playback *playback, double seconds);
// Takes in what a game has added to the recording, and a little more of what lies round the step on show.
// Unless `is_dragging`, it saves the game's sliders.
void playback_follow_file(Playback *playback, bool is_dragging);
// The fight that the sliders work on.
Live *playback_tuned(const Playback *playback);
// Pauses, and goes one tick on or back.
void playback_step(Playback *playback, int direction);
// Pauses at the nearest tick that there is.
void playback_seek(Playback *playback, Tick tick);
// Goes on to that tick at once, or as far as the fight goes. The player's input is as it was the first time.
void playback_run_to(Playback *playback, Tick tick);
// After a rewind, with today's code.
void playback_resume(Playback *playback);
// Plays from one tick to the other, over and over. Equal ticks end the loop.
void playback_loop(Playback *playback, Tick from, Tick to);
// Fills in `shown`, and returns its moment in ticks.
double playback_show(Playback *playback);
void playback_free(Playback *playback);

bool playback_has_fight(const Playback *playback);
// The ticks that can be sought.
Tick playback_first_tick(const Playback *playback);
Tick playback_last_tick(const Playback *playback);
const Trace *playback_trace(const Playback *playback);
