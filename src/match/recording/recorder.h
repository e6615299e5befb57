// Writes a recording as the fight goes. See docs/reference/formats/recordings.md.
#pragma once

#include "match/frame/frame.h"

typedef struct Recorder Recorder;

// For a match that stands before tick 0, and must be `watched`. It replaces only another recording, and only
// once the new one is worth keeping. A game's is so from the start.
Recorder *recorder_open(const char *path, const Match *match, Fault *fault);
// Not if the fight has failed in its first tick, nor while a setting may be misspelt, unless somebody has
// played it.
bool recorder_is_worth_keeping(const Match *match);
// After each step that was new, with its frame. A step that comes again after a branch replaces the old one
// and all that followed it.
void recorder_add(Recorder *recorder, const Match *match, const Frame *frame);
// What an edit has changed, a line each, for a replay to announce at the next step.
void recorder_note_edit(Recorder *recorder, const char *changes);
// Writes what has waited for most of a second. False once any write has failed.
bool recorder_keep_up(Recorder *recorder, Fault *fault);
// Writes all that has waited.
void recorder_flush(Recorder *recorder);
// Before closing: leaves the old recording in place, if that still stands. It may be NULL.
void recorder_spare_old(Recorder *recorder);
// Before closing: says that the fight ended in this error. It may be NULL.
void recorder_note_failure(Recorder *recorder, const Fault *failure);
// It may be NULL.
bool recorder_close(Recorder *recorder, Fault *fault);
// After memory has run out: only closes the file. It may be NULL.
void recorder_abandon(Recorder *recorder);

// Runs the match to its end. `ran` tells whether it got there, and the result whether all was written.
bool recorder_run(const char *path, Match *match, bool *ran, Fault *fight_fault, Fault *fault);
// The first fight gets the name as it was given, and each later one the first free number after it.
void recorder_name_file(const char *path, bool is_first, Text *file);
