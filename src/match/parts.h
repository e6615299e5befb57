// What a match is made of. Only the files behind match.h see it.
#pragma once

#include "match/history/history.h"
#include "match/history/log.h"
#include "match/notes.h"
#include "match/options.h"

struct Match {
    MatchOptions options;
    Sources *sources;
    World *world;
    Script *script;
    MatchState state;
    Log log;
    Log answers;        // of a live game's functions, to give again when a tick is simulated again
    Log early_cues;     // those that the log has forgotten, as far as there is room
    bool has_lost_cues; // there was not
    Text lines_left_out;
    History history;
    Tick frontier;     // the ticks before this one have been run, and have had their say
    bool has_ended;    // and so has the one that found the run over
    Tick played_until; // the log has the player's input for the ticks before this one
    int unsaved;       // commands that ran Lua since the last keyframe
    bool muted, step_was_new;
    uint32_t followed;
    Notes notes;
    int printed; // lines, in this tick
    bool has_printed;
    Outcome outcome;
    // Called once, when the script is about to draw its first random number or has ended its first turn.
    void (*on_opening)(void *context);
    void *opening_context;
};

// Runs the file, and chooses nothing from it yet.
Match *match_load(const MatchOptions *options, Fault *fault);
