// A world inside somebody else's program, and the way into it. Whatever may allocate, run Lua or spell a
// number is done through guest_do.
#pragma once

#include "base/platform.h"
#include "library/spar.h"
#include "match/hosted.h"
#include "match/recording/recorder.h"

// Ids are given again after a restore, so each run of them has a mark of its own for its handles.
typedef struct {
    uint32_t first_id, mark;
} Era;

typedef LIST(Era) Eras;

typedef struct {
    Name name;
    SparFunction call;
    void *context;
} GameFunction;

// While a function of the game's runs.
typedef struct {
    const World *fight; // NULL at any other time
    Text results;       // the entries so far, or the reason why it has failed
    int count;
    bool has_failed, ran_out_of_memory;
} Answering;

typedef bool (*Work)(SparWorld *world, void *job);

typedef struct {
    uint32_t id;
    bool is_recorded; // the recording still leads up to it
    Snapshot snapshot;
    Eras eras;
} Saved;

// The dead are gone by the time that the game asks, so their place is kept with the event.
typedef struct {
    Event event;
    Vec2 at;
} Told;

struct SparWorld {
    uint32_t serial;
    SparOptions host; // only its callbacks are used after opening
    Heap heap;
    bool is_busy, is_stepping;
    SparError error;
    SparError halt; // SPAR_OK while it can go on
    Watchdog watchdog;
    Ticker ticker;
    Project project;
    Sources sources;
    Settings settings;
    Text map, grid, record;
    int recordings; // how many it has begun
    MatchOptions options;
    Match *match;    // NULL while the scenario's first turn waits for the game's functions,
    Work start;      // and then this runs it, unless it has failed since the last was defined
    bool is_trying;  // that turn, to see whether it needs them
    bool was_asked;  // and it did
    Text held_lines; // what it has printed meanwhile
    Eras eras;
    LIST(GameFunction) functions;
    Answering answering;
    bool has_mishap; // in this step; `mishap` is the first
    Fault mishap;
    LIST(uint64_t) known_mishaps; // the places of those that have been reported since the last reload
    Fault fault;
    Recorder *recorder;
    Frame frame;
    double owed;             // the share of a tick
    uint64_t awaited_files;  // the hash of those that the last reload found missing or empty
    uint64_t runaway_edits;  // the hash of those whose loading last met a limit,
    SparError runaway_error; // so that they do not stall every poll
    LIST(Saved) saved;
    uint32_t last_saved;
    LIST(Told) told;
    // What the game has been lent.
    LIST(SparEvent) events;
    LIST(SparAgent) agents;
    LIST(SparAttack) attacks;
    LIST(uint32_t) attack_ids;
    LIST(void *) blocks; // of tables
    Text text, bytes;
    Text given; // the table of the game's that a call holds
};

// Whether the world may be looked at. If not, its error says why.
bool guest_is_open(SparWorld *world);
// Works with the world's allocator and the plain locale. False if the work fails, or memory runs out.
bool guest_do(SparWorld *world, Work work, void *job);
// The same, but it does not start a scenario that is waiting.
bool guest_enter(SparWorld *world, Work work, void *job);
// What the readers see, even inside a function of the game's. NULL, with an error, if it may not be looked
// at.
const World *guest_fight(SparWorld *world);
// Each sets the world's error, and returns false.
bool guest_fail(SparWorld *world, SparErrorKind kind, const char *message);
bool guest_fail_with_fault(SparWorld *world);
bool guest_halt_with_fault(SparWorld *world);
// False, with the error that halted it.
bool guest_can_go_on(SparWorld *world);
// Passes on `succeeded`, and gives the error to the game if it wants one.
bool guest_report(const SparWorld *world, bool succeeded, SparError *error);
// After a reload or a load: forgets the snapshots, and what has gone wrong.
void guest_start_afresh(SparWorld *world);
// A line at a time.
void guest_log(const SparWorld *world, const char *lines);
void guest_warn(const SparWorld *world, const Fault *fault);

// A number that no other world or era has.
uint32_t guest_new_mark(void);
// The ids after this one belong to a new era.
void guest_begin_era(SparWorld *world, uint32_t last_id);
SparAgent guest_handle(const SparWorld *world, uint32_t id);
// It may be dead, if it still has a slot. Failing that it is nobody, and that is no error.
AgentRef guest_look_up(const SparWorld *world, SparAgent agent);
// Nobody, and SPAR_STALE, unless it lives.
AgentRef guest_find(SparWorld *world, SparAgent agent);
// The same, but a host-judged agent may have died lately.
AgentRef guest_find_attacker(SparWorld *world, SparAgent agent);

static inline bool is_nobody(SparAgent agent) {
    return agent.id == 0 && agent.world == 0;
}
