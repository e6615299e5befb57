// Writes a test from a fight that was played: its scenario and params, the player's input, and expectations
// drawn from what happens when that input is played against today's files.
#pragma once

#include "match/frame/frame.h"
#include "match/history/log.h"

typedef struct {
    const Project *project;   // as it was then
    const Settings *settings; // may be NULL
    int64_t seed;
    const Log *commands;
    const Frame *last; // the test goes as far as this
} Played;

// Makes the text of a test that is to be the file `path`, whose folder must exist. It has been seen to pass.
// `notes` gets a line for each way in which it differs from the fight.
bool played_write_test(const Played *played, const char *path, const char *shipped, Watchdog *watchdog,
                       Text *text, Text *notes, Fault *fault);
