// A live match's past and future: giving commands, rewinding, and branching.
#pragma once

#include "match/history/history.h"
#include "match/history/log.h"
#include "match/options.h"

typedef struct {
    const char *path;
    const Text *bytes; // NULL if the file is gone
} Edit;

typedef LIST(Edit) Edits;

// A change applies whole, or if it fails not at all. After a
// rewind it makes a branch: what was to come is forgotten, but for the player's input and the console's
// lines.
//
// `notice` gets a line for each change.
bool match_reload(Match *match, const Edits *edits, Text *notice, Fault *fault);
// Gives any command but a reload. `reply` gets what a line of code returns.
bool match_give(Match *match, LogEntry command, Text *reply, Fault *fault);
// Makes a branch if files or sliders were to change later on.
void match_drop_later_edits(Match *match);
// The player's input for the next tick. After a rewind the recorded input plays again, until the player does
// something, which replaces the whole future.
void match_input(Match *match, const Input *input);
// Stands before any tick from match_first_tick to match_last_tick, printing and emitting nothing on the way.
void match_seek(Match *match, Tick tick);
Tick match_first_tick(const Match *match);
Tick match_last_tick(const Match *match);

// A cue is the player's input or a console line: a command that a branch plays again.
bool match_has_cues(const Match *match);
// False once the earliest have been forgotten.
bool match_has_all_cues(const Match *match);
void match_copy_cues(const Match *match, Log *to);
// A match that stands before tick 0 gets all of the other's, to be given as their ticks come.
void match_take_cues(Match *match, const Match *other);
// A line for each console line that failed when it was played again.
const char *match_lines_left_out(const Match *match);

const Log *match_log(const Match *match);
const Log *match_answers(const Match *match);
void match_take_keyframe(Match *match);
void match_restore(Match *match, const Keyframe *keyframe);
size_t match_history_size(const Match *match);
// Of the latest: a whole copy of the world and the Lua heap.
size_t match_keyframe_size(const Match *match);
