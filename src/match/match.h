// One run of a scenario or test. Its seed, its sources and its log of commands give the whole fight.
#pragma once

#include "match/history/history.h"
#include "match/notes.h"
#include "match/questions.h"
#include "match/rewind.h"

typedef enum { MATCH_RUNNING, MATCH_OVER, MATCH_FAILED } MatchStatus;

// Loads the scripts, and stands before tick 0.
Match *match_create(const MatchOptions *options, Fault *fault);
void match_destroy(Match *match);

// Runs a tick, or finds that the run is over. A live match undoes a tick that fails and stands before it;
// any other is left as it failed, to be described and destroyed.
MatchStatus match_step(Match *match, Fault *fault);
// Steps to the end. Returns false if it failed.
bool match_run(Match *match, Fault *fault);

// Ends MatchOptions.hushed.
void match_speak_up(Match *match);
// Whose reasons to keep in a crowd.
void match_follow(Match *match, uint32_t agent);
// Whether the last step ran for the first time, and if so the notes made in it.
bool match_step_was_new(const Match *match);
const Notes *match_notes(const Match *match);
const MatchOptions *match_options(const Match *match);

const World *match_world(const Match *match);
Script *match_script(const Match *match);
const Stage *match_stage(const Match *match);
const MatchState *match_state(const Match *match);
uint64_t match_hash(const Match *match);
// As it stood when a headless run would have stopped, or if that is yet to come, now.
const Outcome *match_outcome(Match *match);
