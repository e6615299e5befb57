// A world inside somebody else's program, and the way into it. Whatever may allocate, run Lua or spell a
// number is done through guest_do.
#pragma once

#include "base/platform.h"
#include "library/spar.h"
#include "match/hosted.h"
#include "match/recording/recorder.h"

typedef struct {
    uint32_t id;
    bool is_recorded; // the recording still leads up to it
    Snapshot snapshot;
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
    Text map, grid;
    Match *match;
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
    Text text;
};

typedef bool (*Work)(SparWorld *world, void *job);

// Whether the world may be looked at. If not, its error says why.
bool guest_is_open(SparWorld *world);
// Works with the world's allocator and the plain locale. False if the work fails, or memory runs out.
bool guest_do(SparWorld *world, Work work, void *job);
// Each sets the world's error, and returns false.
bool guest_fail(SparWorld *world, SparErrorKind kind, const char *message);
bool guest_fail_with_fault(SparWorld *world);
bool guest_halt_with_fault(SparWorld *world);
// False, with the error that halted it.
bool guest_can_go_on(SparWorld *world);
// Passes on `succeeded`, and gives the error to the game if it wants one.
bool guest_report(const SparWorld *world, bool succeeded, SparError *error);
// A line at a time.
void guest_log(const SparWorld *world, const char *lines);

// Nobody, and SPAR_STALE, unless it lives.
AgentRef guest_find(SparWorld *world, SparAgent agent);

static inline SparAgent guest_handle(const SparWorld *world, uint32_t id) {
    return (SparAgent){id, id ? world->serial : 0};
}
