// The fights behind the window's odds: one edition of a scenario, and perhaps the one before an edit, on the
// same seeds. They are looked at after fixed numbers of seeds, whatever they show.
#pragma once

#include "lab/runs/runner.h"
#include "workbench/edition.h"

enum { ODDS_SEEDS = 1600 };
enum { SIDE_NOW, SIDE_BEFORE, SIDES };

typedef struct {
    // The runs of seeds 1 to `seeds`. They share their teams and columns. `sides` is 1 with nothing before.
    Results runs[SIDES];
    int sides, seeds;
    double risk;       // that this look may spend on calling a change real; all together spend USUAL_RISK
    bool needs_player; // the last setting, which names the hero's player, has been of use
    bool reads_input;  // a script has wanted a person's input
    const Fault *fault_before; // if that edition does not load
} Look;

typedef struct {
    void (*on_look)(void *context, const Look *look);
    // Each as it is first read.
    void (*on_file)(void *context, const Source *file);
    // Now and then, all of a side's runs so far, for a later call to start from.
    void (*on_runs)(void *context, int side, const Text *runs);
    void *context;
} OddsListener;

// Returns false if the present edition does not load, or all its fights fail. It takes the editions' files.
bool odds_reckon(const Lab *lab, Edition editions[SIDES], const OddsListener *listener, Fault *fault);
