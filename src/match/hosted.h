// A match that a game runs. Only a live one keeps a log, from which it can undo a tick and be recorded.
#pragma once

#include "match/match.h"

// A call that fails is logged too, since it may have done half of something. One that is stopped is not, and
// a live match undoes it.
CallResult hosted_call(Match *match, const GameCall *call, Value *result, Fault *fault);
CallResult hosted_ask(Match *match, const GameQuestion *question, Value *result, Fault *fault);
void hosted_input(Match *match, const Input *input);

// The agent, or for 0 the whole world, as the bytes of a save.
CallResult hosted_serialize(Match *match, uint32_t agent, Text *bytes, Fault *fault);

// A keyframe, with what it takes to go on from there when the match's own past is another.
typedef struct {
    Keyframe *keyframe;
    Log commands, answers; // of its tick
    Name winner;
} Snapshot;

Snapshot hosted_save(Match *match);
// There must have been no reload since.
void hosted_restore(Match *match, const Snapshot *snapshot);
void snapshot_free(Snapshot *snapshot);
