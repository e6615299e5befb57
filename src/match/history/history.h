// Keyframes: whole copies of a fight, from which any later tick is reached by simulating forward.
#pragma once

#include "match/history/census.h"
#include "match/history/journal.h"
#include "script/script.h"

typedef enum { ENDING_NONE, ENDING_FINISHED, ENDING_DECIDED, ENDING_TIME } Ending;

// What a match keeps outside its world and its Lua state.
typedef struct {
    int commands_done;
    int answers_done; // of a game's functions
    Tick step_tick;   // on which the step under way began; -1 for a game's opening
    int revision;
    Ending ending; // why a headless run would have stopped by now
    bool over;
    Journal journal;
    Census census;
} MatchState;

typedef struct {
    World *world;
    ArenaCopy lua;
    MatchState state;
    size_t size;
} Keyframe;

// All zeros is empty.
typedef struct {
    LIST(Keyframe *) keyframes; // oldest first
    size_t size;
} History;

Keyframe *keyframe_take(const World *world, const Script *script, const MatchState *state);
void keyframe_restore(const Keyframe *keyframe, World *world, Script *script, MatchState *state);
void keyframe_destroy(Keyframe *keyframe);

// Takes over the keyframe. Beyond `budget` bytes the past is thinned, the distant past most; the first and
// the last keyframe always stay.
void history_add(History *history, Keyframe *keyframe, size_t budget);
// The last keyframe at or before `tick`.
const Keyframe *history_before(const History *history, Tick tick);
// Drops the keyframes that come after this tick, or after this many commands.
void history_drop_future(History *history, Tick tick, int commands_done);
void history_drop_first(History *history);
// Makes the first keyframe into a new last one. Memory that is in use already is much quicker to fill.
void history_renew_first(History *history, const World *world, const Script *script, const MatchState *state);
void history_free(History *history);
