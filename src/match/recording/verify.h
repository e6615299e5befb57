// Simulates a recording again from its own scripts and commands, and compares every tick's hash.
#pragma once

#include "match/played.h"
#include "match/recording/recording.h"

// Refuses a recording of another version. The scripts see no file but the recording's, and `shipped` holds
// the internal modules.
bool verify_recording(Recording *recording, const char *shipped, Watchdog *watchdog, Fault *fault);
// As played_write_test, for the fight up to the step `last`, which is then the one that was read last.
bool verify_write_test(Recording *recording, uint32_t last, const char *path, const char *shipped,
                       Watchdog *watchdog, Text *text, Text *notes, Fault *fault);
