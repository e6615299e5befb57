// A fight that goes on while its files are edited: it reloads what is saved, holds still before a tick that
// fails, and restarts when nothing less will do. No fault ends it.
#pragma once

#include "workbench/retake.h"
#include "workbench/watcher.h"

typedef struct {
    void (*on_notice)(void *context, const char *notice);
    void (*on_fault)(void *context, const Fault *fault, int64_t seed);
    void *context;
} LiveListener;

// What "pause when" waits for.
typedef struct {
    Text condition; // empty for nothing
    uint32_t agent;
    bool held;
    Words problems; // that have been told
} Breakpoint;

// All zeros has no fight and never gets one, but still takes notices and a loop.
typedef struct {
    MatchOptions options;
    PhaseTimer timer, recent_timer; // the half second that is being timed, and the one before it
    LiveListener listener;
    Watcher watcher;
    Project *project;
    Sources *sources;
    Match *match;     // NULL until the files have loaded once
    Settings *chosen; // the options' settings, once one has been chosen in the window
    Text notice;      // its first line is the headline
    Fault fault;

    Frame frame;
    Trace trace;
    Trace ghosts;            // what was to come, before the last branch
    Tick loop_from, loop_to; // equal for no loop
    Text tweaks;             // what the sliders say now, wherever in the fight it stands
    Text transcript;         // the console's latest lines
    Breakpoint breakpoint;
    bool wants_pause; // until whoever plays it has done so
    Tick pause_at;    // 0 for never

    const char *program; // spar's own file, for errands; NULL if there can be none

    const char *record_path; // NULL for none
    Text recording;          // the file of the present fight
    Recorder *recorder;

    Retake *retake;   // while a replay with edits is catching up
    int retake_epoch; // the fight's, when that began
    Tick retake_tick; // and where it stood
    Tick replay_goal; // that the last replay was for, if it failed on the way
    bool wants_replay;
    bool runs_old_code; // a reload has said so

    int epoch;   // goes up whenever the fight jumps, so that nothing is drawn moving across the jump
    int notices; // how many there have been
    bool has_fault;
    bool halted;             // before a tick that failed
    bool needs_restart;      // and only a restart can mend that
    bool ghosts_are_of_loop; // so they stay, for each try to be compared with the first
    bool has_switched;       // to another scenario than it was started with
    bool recording_failed;
} Live;

// The sources in `options` are ignored: each start reads the files afresh. With a `record_path` each fight is
// recorded, the later ones under numbered names.
void live_start(Live *live, const MatchOptions *options, const char *record_path, LiveListener listener);
void live_stop(Live *live);

// Looks for saved files and acts on them. Call it every few hundredths of a second.
void live_poll(Live *live);
// Whether a step would do anything.
bool live_can_step(const Live *live);
// The player's input for the next tick.
void live_input(Live *live, const Input *input);
// Returns whether a tick was run. After a rewind it is the same tick as before, old code included.
bool live_step(Live *live);
void live_seek(Live *live, Tick tick);
// Has the fight go on from where it stands with today's files and sliders. Lets a tick that failed be tried
// again.
void live_resume(Live *live);
// Only lets a tick that failed be tried again.
void live_retry(Live *live);
// If the files do not load, the present fight stays.
void live_restart(Live *live, int64_t seed);
// Whether the next save will replay with edits. After a fault in the script, a restart would throw away what
// the player and the console have done.
bool live_is_worth_replaying(const Live *live);
// To another of the project's scenarios, by its bare name.
void live_switch(Live *live, const char *scenario);
// Restarts as if `--set SETTING` had been given too.
void live_choose(Live *live, const char *setting);
// Restarts the fight that the lab has for that seed, and says nothing. `setting` is as above, or NULL.
bool live_start_over(Live *live, const char *setting, int64_t seed);
void live_set_loop(Live *live, Tick from, Tick to);
// The first line of the notice is its headline.
void live_announce(Live *live, const char *notice);

static inline bool live_loops(const Live *live) {
    return live->loop_to > live->loop_from;
}

// For the other files of the workbench.
void live_report(Live *live, const Fault *fault);
// Adds where the new fight is recorded, and frees the notice.
void live_announce_start(Live *live, Text *notice);
// Before a tick that has failed.
void live_halt(Live *live, const Fault *fault);
// Ends the present fight, with its recording, trace and ghosts, and owns the new one.
void live_replace_match(Live *live, Match *match, Sources *sources);
// `file` gets its name. NULL if fights are not recorded, or after reporting why this one cannot be.
Recorder *live_open_recorder(Live *live, const Match *match, Text *file);
// Takes the fight's word for which sliders are in force.
void live_adopt_sliders(Live *live);
// Call it after whatever may have made a branch.
void live_note_branch(Live *live);
// Brings the files and sliders into force at the present tick. `notice` gets a line for each change.
bool live_catch_up(Live *live, Text *notice, Fault *fault);
