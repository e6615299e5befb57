// A second take of a live fight, which runs unseen beside the first: with the files as they are now, and with
// the same seed, player's input and console lines.
#pragma once

#include "match/frame/trace.h"
#include "match/recording/recorder.h"

typedef struct {
    Sources *sources;
    Match *match; // NULL if the files did not load
    Trace trace;
    Frame frame;
    Recorder *recorder;
    Text recording; // its file
    Tick goal;
    Fault fault;
    bool has_failed; // in the tick that it stands before
} Retake;

// Stands before tick 0. The sources in `options` are ignored.
Retake *retake_create(MatchOptions options, Tick goal);
// Gives it the sliders' values, and the input and lines of the `first` take, also those beyond the goal.
bool retake_direct(Retake *retake, const Match *first, const Text *tweaks);
// Runs at least one tick, and on until that time by clock_seconds. Returns whether it can go no further.
bool retake_run(Retake *retake, double deadline);
// Its recording is deleted too, unless the recorder has been taken out. It may be NULL.
void retake_destroy(Retake *retake);

// After a step that was new, of either take. `frame` is room to work in, and `recorder` may be NULL.
void retake_note_step(const Match *match, Frame *frame, Trace *trace, Recorder *recorder);
