// What a game asks of a fight through the library. Most of it is done by lua/spar/internal/game.lua.
#pragma once

#include "script/options.h"

typedef enum { VALUE_NONE, VALUE_FLAG, VALUE_NUMBER, VALUE_TEXT, VALUE_AGENT, VALUE_TABLE } ValueKind;

typedef struct {
    ValueKind kind;
    double number; // a flag's is 0 or 1
    uint32_t agent;
    const char *text; // may be NULL, and may hold NUL bytes
    size_t length;
} Value;

typedef enum {
    VERB_POSE,
    VERB_HOST_MOVED,
    VERB_HOST_JUDGED,
    VERB_SPAWN,
    VERB_REMOVE,
    VERB_ACT,
    VERB_HIT,
    VERB_DAMAGE,
    VERB_SET,
    VERB_EMIT,
    VERB_RUN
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

// A path such as "memory.alarm" starts at an agent, at one of the events that were told, or else at the
// world.
typedef struct {
    const char *path;
    uint32_t agent;
    bool is_of_event;
    int report, action; // that event's
} GameQuestion;

CallResult game_ask(Script *script, const GameQuestion *question, Value *result, Fault *fault);

// Before a step, whose events replace the last one's.
void game_forget_events(Script *script);
// Of a script's own event.
const char *game_event_name(const Script *script, int report);
