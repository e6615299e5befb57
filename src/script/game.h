// What a game asks of a fight through the library. Most of it is done by lua/spar/internal/game.lua.
#pragma once

#include "script/options.h"
#include "sim/world/event.h"

typedef enum {
    VERB_POSE,
    VERB_HOST_MOVED,
    VERB_HOST_JUDGED,
    VERB_HEIGHT,
    VERB_END_PHASE,
    VERB_BREAK_DOWN,
    VERB_END_SHOT,
    VERB_END_HAZARD,
    VERB_CELL,
    VERB_SPAWN,
    VERB_REMOVE,
    VERB_ACT,
    VERB_HIT,
    VERB_DAMAGE,
    VERB_SET,
    VERB_EMIT,
    VERB_RUN,
    VERB_PRELOAD,
    VERB_IMPORT
} Verb;

// Ends with NULL.
extern const char *const VERB_NAMES[];

// Each verb uses only some of these.
typedef struct {
    Verb verb;
    uint32_t agent;
    const char *name; // may be NULL
    Value value;
    double numbers[3];
} GameCall;

// After all but the last, the fight can go on. That one has met the limit on time or memory.
typedef enum { CALL_DONE, CALL_REFUSED, CALL_FAILED, CALL_STOPPED } CallResult;

// The text of `result` lasts until the script is next called.
CallResult game_call(Script *script, const GameCall *call, Value *result, Fault *fault);

typedef enum {
    QUESTION_PATH,    // such as "memory.alarm", from the agent or else the world
    QUESTION_DETAIL,  // a path from one of the events that were told
    QUESTION_ENTRIES, // of the last table that was given
    QUESTION_SAVE,    // of the agent, or else the world
} QuestionKind;

typedef struct {
    QuestionKind kind;
    const char *path;
    uint32_t agent;
    const Event *event;
} GameQuestion;

CallResult game_ask(Script *script, const GameQuestion *question, Value *result, Fault *fault);

// Before a step, whose events replace the last one's.
void game_forget_events(Script *script);
// A field of an event that came with a report. It is empty, or 0, unless it is a text or a flag.
Value game_event_field(const Script *script, int report, const char *field);
// Makes a fight that has been chosen, and has not begun, the one that QUESTION_SAVE gave.
bool game_load(Script *script, const Value *save, Fault *fault);
// If the last tick of a live fight failed because a brain ran away, whose it was. It is told only once.
uint32_t game_take_runaway(Script *script);
