// What a fight's scripts are given, and what they have said of the run.
#pragma once

#include "script/sandbox/host.h"
#include "script/settings.h"
#include "script/value.h"
#include "sim/world/ticks.h"

// A `decision` event, a picture of an agent's machine or tree, and a script's own event or printed line.
typedef enum { NOTE_DECISION, NOTE_BRAIN, NOTE_MARK, NOTE_EDIT, NOTE_KINDS } NoteKind;

typedef enum { ANSWER_GIVEN, ANSWER_UNDEFINED, ANSWER_FAILED } AnswerKind;

// What a function of the game's has returned, as a table from 1. If it has failed, the value is the reason.
typedef struct {
    AnswerKind kind;
    Value value;
} GameAnswer;

struct World;
// The arguments are a table from 1. The answer lasts until the next question.
typedef GameAnswer (*AskGame)(void *context, const struct World *world, const char *name, Value arguments);

typedef struct {
    Host host;
    Settings *settings;    // may be NULL
    const char *tweaks;    // in force from the start, as workbench_tweak takes them; may be NULL
    bool reloadable;       // remember the definitions, to tell what an edit changes
    bool hosted;           // a game runs it, and may ask about the last tick's events
    const char *map;       // in place of the scenario's; may be NULL
    bool watched;          // keep what scripts draw
    const char *auditor;   // see audit.h; may be NULL
    bool audits_decisions; // it hears those too, unless there is a crowd
    // Each event as a line of JSON, with its newline. May be NULL.
    void (*on_event)(void *context, const char *line, size_t length);
    // The same, for marks and for the notes of those that script_explain names.
    void (*on_note)(void *context, NoteKind kind, uint32_t agent, const char *line, size_t length);
    // If set, a faulty definition is reported here and loading goes on.
    void (*on_fault)(void *context, const Fault *fault);
    // In a game, a brain, hook or handler that fails is reported here, and the tick goes on. May be NULL.
    void (*on_mishap)(void *context, const Fault *fault, bool is_of_brain);
    AskGame ask_game; // NULL without a game
} ScriptOptions;

// The declared buttons of the agent that is being played, as internal/controls/keys.lua writes them.
typedef struct {
    char text[2048];
} Keymap;

// An image on the floor.
typedef struct {
    uint32_t image;    // its key among the artworks, or 0 for none
    Vec2 corner, size; // in metres; with no size, it covers the map
} Underlay;

typedef struct {
    Name name;
    Underlay underlay; // only if the fight is watched
    Tick length;       // its `seconds`
    bool is_test;
    bool has_seed;        // it always plays
    int64_t seed;         // this one
    bool wants_input;     // a script has read world.input
    bool returned;        // its script
    bool finished;        // world:finish was called,
    int winner;           // with this team, or NO_TEAM
    bool finished_itself; // by the script, and not by a handler, hook or brain
    Keymap keymap;        // only if the fight is watched
    uint32_t played;      // the agent whose keymap that is,
    Tick played_at;       // and when its brain last read world.input
} Stage;

// Something that the behaviour check has found of an agent.
typedef struct {
    const char *kind;
    uint32_t agent;
    Tick since;
} Trouble;

typedef LIST(Trouble) Troubles;

// For script_explain, in place of an id.
#define EVERYONE UINT32_MAX
#define ONLY_MARKS (UINT32_MAX - 1)

typedef struct Script Script;
