// One tick of a match: its commands, the scripts' phases and the world's, and whether the run has ended.
#pragma once

#include "match/parts.h"

// The kinds of command that change the code or its numbers.
enum { EDITS = 1U << ENTRY_RELOAD | 1U << ENTRY_TWEAKS };

// Runs the tick's commands from the log, and then the tick.
bool match_run_tick(Match *match, Fault *fault);
// The script's turn, and whether the run has ended.
bool match_begin_tick(Match *match, Fault *fault);
// Only after a rewind is there any: the first time round, a command is applied as it is given.
bool match_replay_commands(Match *match, Fault *fault);
bool match_apply(Match *match, const LogEntry *command, Text *reply, Fault *fault);
// Forgets what was to come. Of the commands from `place` on, those of `kinds` go.
void match_branch(Match *match, int place, int revision, unsigned kinds);
