// libspar: spar's robots in your own game, run from the same Lua files as in the sandbox.
//
//     SparError error;
//     SparWorld *world = spar_open(&(SparOptions){.project = "."}, &error);
//     SparAgent ogre = spar_spawn(world, "robots.ogre", "red", 4, 2);
//     for (int due = spar_due(world, frame_seconds, NULL); due > 0; due--)
//         if (!spar_step(world, &error)) puts(error.message);
//     SparAgentState state;
//     if (spar_get_agent(world, ogre, &state)) draw(state.x, state.y, state.facing, state.action);
//     spar_close(world);
//
// Lengths are in metres, times in seconds and angles in degrees. x runs right and y runs down, and an angle
// turns from x towards y. Text is UTF-8. spar copies what it is given, and keeps no pointer but `context`.
//
// A function that fails returns false, NULL or a handle whose id is 0, and spar_last_error says why. A NULL
// world makes any function fail. A world may be used by one thread at a time, and worlds share nothing.
// The same options and the same calls always give the same fight, on every system.
#ifndef SPAR_H
#define SPAR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { SPAR_TICKS_PER_SECOND = 60, SPAR_NAME_SIZE = 96 };

typedef struct SparWorld SparWorld;

// A handle is safe to keep, and never reaches another agent. A call with it fails with SPAR_STALE once its
// agent is dead, in another world, or undone by spar_restore or spar_deserialize. `id` is the agent's number
// in Lua, in saves and in recordings. All zeros is nobody.
typedef struct {
    uint32_t id, world;
} SparAgent;

// Errors

typedef enum {
    SPAR_OK,
    SPAR_MISUSE,        // an argument is wrong, or a callback has called its own world
    SPAR_STALE,         // the handle is of something that has gone
    SPAR_REFUSED,       // the rules do not allow it now; the message is one word, such as "cooldown"
    SPAR_SCRIPT_ERROR,  // a mistake in a script or map, or something that a script could not have done either
    SPAR_TIME_LIMIT,    // a script ran away
    SPAR_MEMORY_LIMIT,  // the scripts took more than `megabytes`
    SPAR_OUT_OF_MEMORY, // the allocator failed; the world can now only be closed
    SPAR_BAD_SAVE,      // the bytes are damaged, or cannot be loaded into this world
} SparErrorKind;

typedef struct {
    SparErrorKind kind;
    int line;           // 0 if no line is to blame
    char file[512];     // empty if no file is
    char message[2048]; // all of it for a person to read, with the place and the calls that led there
} SparError;

// Of the last call on this world that failed.
const SparError *spar_last_error(const SparWorld *world);

// Opening and closing

// Zero is the default for every field.
typedef struct {
    const char *project; // the folder that holds your `lua` and `maps`; without it there are only spar's own
    const char
        *scenario;   // a name such as "duel", or a .lua file of the project; without it the world is empty
    int64_t seed;    // 0 means 1, as `spar run` does
    const char *set; // lines such as "params.red=ogre" or "ogre.body.health=200", each as for --set

    // Either one takes the place of the scenario's map.
    const char *map;  // the name of a map file, as a scenario would give it
    const char *grid; // your own walls: a line for each row of cells, with # for wall and . for floor

    bool live; // lets spar_reload work, and undoes a step that fails; it copies the world each second
    const char *record; // the file to write a recording to, for `spar replay`; it makes the world live

    // For one call into a script; 0 means 3 seconds. One thread of spar's keeps time for all worlds, unless
    // this is negative, which means no limit.
    double time_limit;
    int megabytes; // for all of the scripts together; 0 means 256

    // These are called with `context`, from within your own calls to spar. They may not call the same world.
    void *context;
    // Give both or neither. `allocate` may return NULL, and its blocks need no alignment.
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *block, size_t size);
    // In place of the disk. `path` starts with `project`, and has ".." after that only to leave the project.
    // It returns the file's bytes, which must last until it is next called, or NULL if there is no such file.
    // spar asks for many that do not exist. For one that cannot be read, return "" with a size of SIZE_MAX.
    const void *(*load)(void *context, const char *path, size_t *size);
    // Gets what scripts print, what a reload has changed, and warnings.
    void (*log)(void *context, const char *line);
    // Goes with `load`, to find a Tiled project. `folder` is empty or ends with a slash. It returns the names
    // in it, a line each, which must last until it or `load` is next called, or NULL if there is no such
    // folder.
    const char *(*list)(void *context, const char *folder);

    float cell_size; // of the grid, in metres; 0 means 1

    void *reserved[6]; // for later versions; leave it zero
} SparOptions;

// Loads the scripts, and runs the scenario up to its first wait. If that calls a function of the game's, it
// is left until your first call after spar_define, and so are its errors. Either argument may be NULL.
SparWorld *spar_open(const SparOptions *options, SparError *error);
void spar_close(SparWorld *world);

// Time

// Runs one tick. It is false, once, if a brain, hook or handler has failed, but the tick has run and the
// world goes on. A brain that fails rests until a reload brings a change. `error` may be NULL.
bool spar_step(SparWorld *world, SparError *error);
// After an error in the scenario's script, a hook that ran away, or the memory limit. The world can still be
// read. All else fails with that same error until it is restored or deserialized, or a reload brings a
// change.
bool spar_is_halted(SparWorld *world);
// How many steps are due after a frame of this length. A stall of over a quarter of a second is not made up.
// `share`, unless it is NULL, gets how much of the next tick has passed, from 0 to 1, to smooth drawing with.
int spar_due(SparWorld *world, double seconds, double *share);
// The number of ticks that have been run.
int64_t spar_tick(SparWorld *world);
// NULL until the scenario has ended, as it would in `spar run`. Then it is the team that won, or "" for a
// draw. The world can be stepped on all the same.
const char *spar_winner(SparWorld *world);
// Of the whole fight, as `spar run` prints it.
uint64_t spar_hash(SparWorld *world);

// Agents

// `robot` is a module such as "robots.ogre", a module's entry, or a robot's name. `team` may be NULL.
SparAgent spar_spawn(SparWorld *world, const char *robot, const char *team, double x, double y);
// Loads a robot's files now, as behind a loading screen, so that its first spawn is as quick as any other.
bool spar_preload(SparWorld *world, const char *robot);
// The handle of the agent that scripts know by this `id`. It is nobody for 0.
SparAgent spar_handle(SparWorld *world, uint32_t id);
// Takes it out of the fight without a death.
bool spar_remove(SparWorld *world, SparAgent agent);

typedef enum { SPAR_IDLE, SPAR_STARTUP, SPAR_CLIMAX, SPAR_RECOVERY, SPAR_STUNNED } SparPhase;

typedef struct {
    double x, y, z; // z is the height
} SparPoint;

typedef struct {
    double x, y, facing, health;
    double wish_x, wish_y; // the velocity that it wants, which includes lunges and knockback
    double goal_x, goal_y; // where it is heading, if `has_goal`
    double vx, vy, radius, height, full_health;
    double time_left;            // until it is free to act
    double progress;             // through the action's phase, from 0 to 1
    double head_yaw, head_pitch; // from straight ahead
    SparPoint limb[3];           // if `has_limb`: the shoulder or hip, the joint and the tip that strikes
    SparAgent target;
    SparPhase phase;
    bool has_goal, has_limb;
    char robot[SPAR_NAME_SIZE], team[SPAR_NAME_SIZE], action[SPAR_NAME_SIZE], state[SPAR_NAME_SIZE];
} SparAgentState;

// False once the agent is dead. spar_get reads all else, such as its meters.
bool spar_get_agent(SparWorld *world, SparAgent agent, SparAgentState *state);
// The living, oldest first. Like each array below, it lasts until the same function is next called.
const SparAgent *spar_get_agents(SparWorld *world, int *count);

// A danger box in its start-up, a hitbox in its climax, or a shot in flight, which is a disc `width` across.
typedef struct {
    double x, y, facing;
    double reach, arc, width; // a sector, or if `width` is above 0 a box
    double time_left;         // of its phase
    SparAgent source;         // nobody for a trap
    SparPhase phase;
    bool is_shot;
    char action[SPAR_NAME_SIZE];
} SparAttack;

const SparAttack *spar_get_attacks(SparWorld *world, int *count);
// The id of the shot or hazard at `index` in the last of those arrays, or 0 for an agent's own attack. Shots
// and hazards are numbered apart.
uint32_t spar_attack_id(SparWorld *world, int index);
// Ends one early, as when it meets a crate of yours. It is refused as "over" if it has ended already.
bool spar_end_shot(SparWorld *world, uint32_t id);
bool spar_end_hazard(SparWorld *world, uint32_t id);

// What the game owns

// spar then leaves the body where it is put. Before each step give its pose; after it, read the velocity that
// it wants or its goal, and move it with your own physics or navigation. Other bodies are kept out of it.
bool spar_set_host_moved(SparWorld *world, SparAgent agent, bool host_moved);
// Any other agent is teleported. With a `facing` of NaN, turning is left to the brain.
bool spar_set_pose(SparWorld *world, SparAgent agent, double x, double y, double facing);
// Above the ground. A body that the game moves stays there until it is given 0, and any other falls.
bool spar_set_height(SparWorld *world, SparAgent agent, double height);
// Makes a cell of the `grid` wall or floor. Columns and rows are counted from 0.
bool spar_set_cell(SparWorld *world, int column, int row, bool solid);
// Starts an action, as `agent:act` does, so that robots see it coming. `action` is a module's entry such as
// "actions.hero.light", or the name of an action that has been loaded. `target` may be nobody.
bool spar_act(SparWorld *world, SparAgent agent, const char *action, SparAgent target);
// The running action goes on to its next phase at once, as when an animation says so. A climax strikes before
// it ends. It is refused as "no action" if there is none.
bool spar_end_phase(SparWorld *world, SparAgent agent);
// What scripts read as `world.input`, until it is set again: the stick, and the names of the buttons that are
// down, as in "light roll". One that was not down before counts as pressed.
bool spar_set_input(SparWorld *world, double x, double y, const char *buttons);
// `world.input.right_stick`, until it is set again. 0, 0 is at rest.
bool spar_set_right_stick(SparWorld *world, double x, double y);
// `world.input.pointer`, a point in the world, until it is set again. NAN takes it away.
bool spar_set_pointer(SparWorld *world, double x, double y);

// Its attacks are then still seen coming, but they hit nobody and fire no shot until the game reports it.
bool spar_set_host_judged(SparWorld *world, SparAgent agent, bool host_judged);
// An attack has touched the victim, and spar works out guards, damage and stagger at once. With a NULL
// `action` it is the one that the attacker is running. A running action hits each victim once, and is then
// refused as "spent". A victim who is rolling away refuses it as "invulnerable". A host-judged attacker
// can be named for a minute after it has died or been removed, here and as the source of spar_damage.
bool spar_report_hit(SparWorld *world, SparAgent attacker, SparAgent victim, const char *action);
// Harm that comes from no action, such as a fall. `source` may be nobody.
bool spar_damage(SparWorld *world, SparAgent agent, double amount, SparAgent source);

// Values

typedef enum {
    SPAR_NIL,
    SPAR_BOOLEAN,
    SPAR_NUMBER,
    SPAR_TEXT,
    SPAR_AGENT,
    SPAR_TABLE,
    SPAR_BYTES
} SparValueKind;

// A Lua value. A robot or an action reads as its name. A table is a copy: see spar_table and
// spar_get_entries. Wherever one is given, NULL means nil. A text that spar gives has its length in `number`,
// since it may hold NUL bytes. To give such a text, make the kind SPAR_BYTES and `number` its length.
typedef struct {
    SparValueKind kind;
    double number;    // a boolean's is 0 or 1
    const char *text; // one that spar gives lasts until it gives the next value
    SparAgent agent;
} SparValue;

typedef struct {
    SparValue key, value; // a list's keys are the numbers from 1
} SparEntry;

// A table to give to spar. It points to your entries, so they must last until it has been given.
SparValue spar_table(const SparEntry *entries, int count);
// The entries of a table that spar has given, in the order of `pairs`. They last until it gives the next
// value. Functions, and tables that hold themselves, are left out. It is NULL if there are none.
const SparEntry *spar_get_entries(SparWorld *world, const SparValue *table, int *count);

// Reads a field as a script would, such as "meters.stamina", "action.data.sound" or "memory.route.1.x".
// With nobody for `agent`, the path starts at the world. What is missing is nil.
bool spar_get(SparWorld *world, SparAgent agent, const char *path, SparValue *value);
// Writes one, such as "personality.cunning", "memory.alarm", "meters.stamina", "target" or "time_scale".
bool spar_set(SparWorld *world, SparAgent agent, const char *path, const SparValue *value);
// For all else: runs an expression or statements, in which `world` is the world, `it` is the agent and
// `value` is the value. `result` may be NULL.
bool spar_run_lua(SparWorld *world, SparAgent it, const char *code, const SparValue *value,
                  SparValue *result);

// The game's own functions

// It runs inside the call that led a script to it, and its arguments last until it returns. Of its own world
// it may call spar_answer, spar_raise, spar_get_entries, spar_get_agent, spar_handle and spar_tick.
typedef void (*SparFunction)(SparWorld *world, void *context, const SparValue *arguments, int count);

// Scripts then call it as `world.game.NAME(...)`. It replaces any of that name, and NULL takes that away.
bool spar_define(SparWorld *world, const char *name, SparFunction function, void *context);
// Adds a result. Call it once for each, or not at all.
bool spar_answer(SparWorld *world, const SparValue *value);
// Has the script's call fail with this message, once the function has returned.
bool spar_raise(SparWorld *world, const char *message);

// Events

// They mean what they do in the Lua reference. Later versions may add kinds.
typedef enum {
    SPAR_EVENT_OWN, // from `world:emit` or spar_emit
    SPAR_EVENT_SPAWN,
    SPAR_EVENT_ACTION,
    SPAR_EVENT_CANCEL,
    SPAR_EVENT_DANGER,
    SPAR_EVENT_HIT,
    SPAR_EVENT_BLOCK,
    SPAR_EVENT_PARRY,
    SPAR_EVENT_DODGE,
    SPAR_EVENT_STAGGER,
    SPAR_EVENT_DEATH,
    SPAR_EVENT_INFECTION,
    SPAR_EVENT_HEAL,
    SPAR_EVENT_DAMAGE,
    SPAR_EVENT_BECOME,
    SPAR_EVENT_REMOVE,
    SPAR_EVENT_ACTION_PHASE,
    SPAR_EVENT_SHOT_START,
    SPAR_EVENT_SHOT_END,
    SPAR_EVENT_HAZARD_START,
    SPAR_EVENT_HAZARD_END,
    SPAR_EVENT_STATE,
    SPAR_EVENT_OVERLAY,
    SPAR_EVENT_BREAKDOWN, // the agent's brain has failed
} SparEventKind;

typedef struct {
    SparEventKind kind;
    // `agent` is the one who started, hit, blocked, dodged, was staggered or died, and `source` the one whose
    // attack it was. The victim of a hit is `target`.
    SparAgent agent, target, source;
    double x,
        y; // of the victim of a hit or block, of a shot or hazard, or else of `agent`, even if it has died
    // Health. For a stagger it is the stun, for a danger the time left, for a shot or hazard its facing, and
    // for an overlay 1 if it has gone on.
    double amount;
    char action[SPAR_NAME_SIZE];
    // An own event's kind, the pathogen, the overlay, the new phase or state, the reason for a cancel or an
    // end, or the robot of one who has come or gone.
    char name[SPAR_NAME_SIZE];
} SparEvent;

// Those of the last step, and of the game's own calls before it, in order.
const SparEvent *spar_get_events(SparWorld *world, int *count);
// The id of the shot or hazard that the event at `index` is about, or 0.
uint32_t spar_event_id(SparWorld *world, int index);
// Reads more of that event, as a script would: "action.data.sound", a field of an own event, or
// "agent.memory.loot", even if the agent has died.
bool spar_get_detail(SparWorld *world, int index, const char *path, SparValue *value);
// Raises an own event for `world:on`, with the fields `agent` and `value`. It is heard in the next step.
bool spar_emit(SparWorld *world, SparAgent agent, const char *kind, const SparValue *value);

// Reloading and rollback

// In a live world, reads its files again, and applies those that have changed. Call it a few times a second
// while you develop. If an edit has a mistake this fails, and the fight goes on with the old code. A call
// that finds a file newly missing or empty waits up to 0.3 seconds for it to come back, and then takes it as
// it is.
bool spar_reload(SparWorld *world, SparError *error);

typedef struct {
    uint32_t id, world;
} SparSnapshot;

// Copies the whole fight, with all that its scripts hold. The copy stays inside the world until it is
// forgotten, the world is closed, or a reload brings a change.
SparSnapshot spar_save(SparWorld *world);
// Goes back to it, as often as you like. Agents that came later are gone. Their ids will be given again, with
// new handles. A recording keeps the last branch, and ends if you go back to a branch that you had left.
bool spar_restore(SparWorld *world, SparSnapshot snapshot);
bool spar_forget(SparWorld *world, SparSnapshot snapshot);

// Saving

// The agent, or with nobody the whole world, as bytes that any later spar can load on any system. They last
// until this is next called. It fails with SPAR_SCRIPT_ERROR, and names the cause, if there is something that
// cannot be saved. It changes nothing, and does not remove the agent.
const void *spar_serialize(SparWorld *world, SparAgent agent, size_t *size);
// The bytes of an agent add it to the world, under a new id, and `agent` gets its handle unless it is NULL.
// Those of a whole world replace this one, which must have been opened with the same options, and `agent`
// gets nobody. Ids are then as they were, but all older handles and snapshots are stale.
bool spar_deserialize(SparWorld *world, const void *bytes, size_t size, SparAgent *agent);

#ifdef __cplusplus
}
#endif

#endif
