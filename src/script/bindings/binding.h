// What the binding files share. A binding checks its arguments, makes one call, and pushes the results; only
// bindings raise Lua errors, so no longjmp crosses the core.
#pragma once

#include "base/data.h"
#include "script/bindings/class.h"
#include "script/options.h"
#include "script/sandbox/profile.h"
#include "script/sandbox/sandbox.h"
#include "sim/minds.h"

enum {
    SLOT_WORLD = SLOT_FIRST_FREE,
    SLOT_PROGRESS,
    SLOT_THREAD,
    SLOT_SCENARIO_THREAD,
    SLOT_RESULT, // the last table that a game was given
    SLOT_AGENT_CLASS,
    SLOT_EMITTER_CLASS,
    SLOT_HAZARD_CLASS,
    SLOT_HANDLES,       // slot + 1 -> agent
    SLOT_ACTIONS,       // index + 1 -> definition, and definition -> index
    SLOT_ROBOTS,        // likewise
    SLOT_ACTION_VALUES, // index + 1 -> its fields, as a plain table
    SLOT_ROBOT_VALUES,  // likewise
    SLOT_THINKERS,      // a robot's index + 1 -> its brain's think, interval and name
    SLOT_PATHOGENS,
    SLOT_PATHOGEN_VALUES,
    SLOT_PAYLOADS, // the core's number -> value
    SLOT_HANDLERS, // an event's name -> list of functions, or of { function, its second argument }
    SLOT_REPORTS,  // the further fields of this tick's events
    SLOT_TOLD,     // those of the events that a game has been told of
    SLOT_METRICS,
    SLOT_DEPARTED, // id -> agent, of those whose slots a game's last step has freed
    SLOT_FIXED,    // address -> function, for those that the running script made, which no reload can replace
};

// The script of a test's `scenario`, which changes places with the test's own for its turn.
typedef struct {
    lua_State *thread; // NULL if there is none
    bool started, returned;
    bool has_turn;
    Tick wake_at;
} Beside;

// Lives in the arena, so that a keyframe covers it.
typedef struct {
    Stage stage;
    lua_State *thread; // the scenario's script
    bool started, waiting;
    Tick wake_at;
    Beside beside;
    bool has_inputs, has_lines; // a test's own, in place of the player's and the console's
    Tick next_line_at;
    Tick drew_until;    // the tick after the last on which it drew
    unsigned listened;  // a bit per kind of event that has a handler
    unsigned overheard; // and per kind that a pattern may match
    int reports, told;
    bool has_departed, has_saves;
    int last_payload, payloads_until_sweep;
} Progress;

// Looks out for one agent's thoughts while ticks are run again.
typedef struct {
    uint32_t agent; // 0 for nobody
    bool follows_lines;
    Tick thought_at; // its latest
} Tracer;

enum { ACTIONS_REMEMBERED = 1024 };

struct Script {
    ScriptOptions options;
    World *world;
    Sandbox *sandbox;
    Progress *progress;
    Thinkers thinkers;
    int next_thinker;
    AgentRef thinker;  // whose brain is running
    unsigned wakes;    // and all its reasons
    AgentRef borrower; // whose random stream is behind math.random
    Tracer tracer;
    Text scratch, packed;
    bool is_guarded;   // a game's tick is under way, and the next call to a designer's code may fail alone
    bool is_read_only; // the present call is in no log, so it may not ask the game anything
    uint32_t runaway;  // the agent whose brain a live game's last tick was stopped in, or 0
    Tick time_shift;   // while an agent is brought from another world: how much later it is here
    bool is_importing;
    int likely_actions[ACTIONS_REMEMBERED]; // by a definition's address; a guess, which is checked
    Lookup swept;                           // the addresses that a reload's sweep of the heap has seen
    Data reply;
    uint32_t explained;       // whose notes go to on_note
    int events_audited;       // of those that are queued
    const Troubles *troubles; // may be NULL
    Fault mishap;
    // For the report, should the present call fail.
    AgentRef culprit;
    const void *callee;
    bool bad_option;
};

static inline Script *script_of(lua_State *L) {
    return sandbox_of(L)->owner;
}

static inline World *world_of(lua_State *L) {
    return script_of(L)->world;
}

static inline bool is_explained(const Script *script, uint32_t id) {
    return script->explained == id || script->explained == EVERYONE;
}

// Whether a handler, a pattern, a game or the events file would get an event of this kind.
static inline bool is_heard(const Script *script, EventKind kind) {
    enum { AUDITED_AGENTS = 200 };
    return world_has_audience(script->world, kind) ||
           (script->options.audits_decisions && script->world->roster.count <= AUDITED_AGENTS);
}

// Whether anybody wants to know why that agent decides as it does.
static inline bool is_explaining(const Script *script, uint32_t id) {
    return is_heard(script, EVENT_DECISION) || is_explained(script, id);
}

// Tells the world who listens, whenever that has changed.
void script_count_audience(Script *script);

// As lua_pcall, for a call that a game's tick outlives. A failure leaves nothing on the stack, and has been
// reported. Most limits still stop the whole tick.
bool call_guarded(lua_State *L, int arguments, int results, bool is_of_brain);

// As lua_call with no results, for a brain, hook or handler.
static inline void call_timed(lua_State *L, int arguments) {
    Profile *profile = sandbox_of(L)->host.profile;
    if (profile)
        profile_call(profile, L, arguments);
    else if (script_of(L)->is_guarded)
        call_guarded(L, arguments, 0, false);
    else
        lua_call(L, arguments, 0);
}

// Adds the tick, and whom the last call was for.
void script_name_culprit(const Script *script, Fault *fault);
// Forgets whom the last call was for.
void script_begin_call(Script *script);
// Runs `body` under sandbox_call, outside a tick.
bool script_call(Script *script, lua_CFunction body, void *data, Fault *fault);
// Pushes a function of lua/spar/internal/runtime.lua.
void push_runtime(lua_State *L, const char *name);
// Pushes a function of the auditor and returns true, or if there is none pushes nothing.
bool push_auditor(lua_State *L, const char *name);
// Calls the function below the arguments for an agent, whose random stream it draws from.
void call_for_agent(lua_State *L, AgentRef agent, int arguments);
// Marks the function at `index` as one that only a restart can replace.
void mark_fixed(lua_State *L, int index);
bool is_fixed(lua_State *L, const void *function);

void bind_heap(lua_State *L);
void bind_definitions(lua_State *L);
int check_action(lua_State *L, int index);
int check_robot(lua_State *L, int index);
int check_pathogen(lua_State *L, int index);
// nil for NO_ACTION.
void push_action(lua_State *L, int action);
void push_robot(lua_State *L, int robot);
// Pushes a hook from SLOT_ACTION_VALUES or SLOT_ROBOT_VALUES and returns true, or pushes nothing.
bool push_hook(lua_State *L, int values, int definition, const char *name);

void bind_reply(lua_State *L, Data *reply);
// As lua_call. Returns the data that the function has put into its reply, which lasts until the next one.
const Data *call_for_reply(lua_State *L, int arguments, int results);

// The same as a line of JSON, with its newline.
const Text *call_for_json(lua_State *L, int arguments);

void bind_events(lua_State *L);
// Pops a table of further fields for an event, and returns its number.
int file_report(lua_State *L);
// Queues an event with the fields of the table on top, which it pops. `slot` is -1 for no agent.
void queue_report(lua_State *L, EventKind kind, int slot);
// Likewise, with the two values on top as `from` and `to`.
void queue_change(lua_State *L, EventKind kind, int slot);

void bind_minds(lua_State *L);
void bind_native(lua_State *L);
void bind_lottery(lua_State *L);
void bind_stage(lua_State *L);
void bind_looks(lua_State *L);
void bind_world(lua_State *L);
void bind_agents(lua_State *L);
void bind_overlays(lua_State *L);
void bind_hazards(lua_State *L);
// The meter, of the agent at index 1, that is named at `index`.
const MeterSpec *check_meter(lua_State *L, int index);
void bind_contagion(lua_State *L);
// The core's number for the value at `index`.
int file_payload(lua_State *L, int index);
void bind_agent_snapshots(lua_State *L);
void bind_world_snapshots(lua_State *L);
// These two wait until a fight is saved or loaded.
void bind_saves(lua_State *L);
void bind_packing(lua_State *L);
void bind_game_functions(lua_State *L);
extern const Method WAIT_METHODS[], QUERY_METHODS[], PLACE_METHODS[], ORDER_METHODS[], OVERLAY_METHODS[];
extern const Method DRAWING_METHODS[], CARRIER_METHODS[], CONTAGION_METHODS[], RESUME_METHODS[];
extern const Method EVENT_METHODS[], METER_METHODS[], HAZARD_METHODS[], AVOIDANCE_METHODS[], NOISE_METHODS[];
extern const Method WAY_METHODS[];
extern const Method HEALTH_METHODS[], TEAM_METHODS[], RELATION_METHODS[];

// NO_TEAM if there is none. A name that is one letter off a team's draws a note.
int find_team(lua_State *L, const char *name);
// NO_TEAM for nil. A new name adds a team.
int optional_team(lua_State *L, int index, const char *what);

// Runs under sandbox_call.
int run_dose_rules(lua_State *L);
