// What a designer does to a live fight from the window. Each does nothing while there is no fight.
#pragma once

#include "workbench/live.h"

// `key` is a number's, from the question "numbers". With NULL for `value` it goes back to what its file says,
// and with NULL for `key` they all do.
void live_tweak(Live *live, const char *key, const double *value);
// A line for each tweak.
void live_describe_tweaks(const Live *live, Text *out);
// Writes the tweaks into their files.
void live_save(Live *live);
// Takes a number out of the tuning file. `key` is from the question "saved".
void live_drop(Live *live, const char *key);
