// Tuning a game that is running. Beside its recording the window loads the project's own copies of the
// modules that the game has loaded. The sliders work on those, and saving them brings the numbers to the
// game.
#pragma once

#include "match/recording/recording.h"
#include "workbench/live.h"

// All zeros is none.
typedef struct {
    Live live; // its match is NULL unless the sliders work
    Live *window;
    Text modules;
    int chunks_seen;
    int tried_at; // the epoch at which the sliders were last saved, or could not be
    char root[PATH_SIZE], shipped[PATH_SIZE]; // the game's
    bool is_of_game;
} Stand;

// Takes in what the recording has gained, and saved files. `window` has the project, and gets the notices.
void stand_follow(Stand *stand, Live *window, Recording *recording);
// Saves any slider that has been moved since the last call.
void stand_save(Stand *stand);
void stand_free(Stand *stand);
